<?php

use App\Http\Controllers\BookController;
use Illuminate\Support\Facades\Cache;
use Illuminate\Support\Facades\Route;

Route::resource('books', BookController::class)->only(['index', 'show']);

Route::prefix('admin')->name('admin.')->middleware('admin')->group(function () {
    Route::delete('books/{book}', [BookController::class, 'destroy'])->name('books.destroy');
});

Cache::get('books', fn () => []);
