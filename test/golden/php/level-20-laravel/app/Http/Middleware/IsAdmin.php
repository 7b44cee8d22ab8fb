<?php

namespace App\Http\Middleware;

class IsAdmin
{
    public function handle($request, $next) {}
}
