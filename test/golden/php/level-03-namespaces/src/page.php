<?php

namespace Web;

use Shop\Billing\Invoice;
use Shop\Shipping\{Invoice as Parcel, Label};
use Shop\Shipping;
use function Shop\Billing\format;
use const Shop\Billing\RATE;

function show()
{
    Invoice::draft();
    Parcel::draft();
    Shipping\format();
    format(new Label(), RATE);
}

namespace Admin;

function show()
{
    // Imports end with their namespace.
    format();
    Invoice::draft();
}
