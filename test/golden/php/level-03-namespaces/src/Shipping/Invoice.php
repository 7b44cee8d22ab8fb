<?php

namespace Shop\Shipping;

class Invoice { public static function draft() {} }

class Label {}

function format() {}

function own()
{
    Invoice::draft();
    namespace\format();
    \Shop\Billing\Invoice::draft();
    format();
    \format();
    helper();
    // Only functions and constants fall back to the root.
    new Receipt();
}
