<?php

use App\Http\Middleware\IsAdmin;
use App\Http\Middleware\SetLocale;
use Illuminate\Foundation\Application;

return Application::configure()->withMiddleware(function ($middleware) {
    $middleware->alias(['admin' => IsAdmin::class]);
    $middleware->web(append: [SetLocale::class]);
})->create();
