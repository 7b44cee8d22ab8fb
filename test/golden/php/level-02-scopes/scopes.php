<?php

function total() { return 1; }

class Cart
{
    public $total = 0;

    public function total() { return total() + $this->total; }

    public function twice() { return $this->total() * 2; }
}

$cart = new Cart();
$cart->twice();

function outside()
{
    // Not the variable above, so only the name of the method is known.
    return $cart->twice();
}

function closures(Cart $cart)
{
    $total = fn () => $cart->total();
    $later = function () use ($cart) { return $cart->twice(); };
    return $total() + $later() + total();
}
