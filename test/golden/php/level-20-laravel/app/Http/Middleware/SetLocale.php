<?php

namespace App\Http\Middleware;

class SetLocale
{
    public function handle($request, $next) {}
}
