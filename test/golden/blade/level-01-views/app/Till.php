<?php

namespace App;

class Till
{
    public static function lines() {}

    public function total() {}
}

class Invoice
{
    public function total() {}
}
