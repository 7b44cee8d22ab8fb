<?php

namespace App\Http\Controllers;

class BookController
{
    public function index() {}

    public function show() {}

    public function destroy()
    {
        return redirect()->route('books.index');
    }
}
