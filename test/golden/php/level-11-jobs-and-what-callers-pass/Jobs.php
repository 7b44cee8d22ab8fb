<?php
namespace Shop;

class Bill
{
    use \Illuminate\Foundation\Bus\Dispatchable;

    function __construct($store)
    {
        $store->wipe();
    }

    function handle() {}
}

class Ship
{
    function handle() {}
}

class Disk { function wipe() {} }
class Memory { function wipe() {} }
