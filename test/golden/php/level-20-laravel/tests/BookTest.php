<?php

class BookTest extends Illuminate\Foundation\Testing\TestCase
{
    public function testApi()
    {
        $this->getJson('/api/books');
    }

    public function testName()
    {
        $this->delete(route('admin.books.destroy', 3));
    }
}
