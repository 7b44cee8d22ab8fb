<?php
namespace App;

class Carts
{
    function show()
    {
        return view('cart.show', ['layout' => 'layouts.app']);
    }

    function mail()
    {
        log('cart.line');
        return new Content(markdown: "cart.line");
    }
}
