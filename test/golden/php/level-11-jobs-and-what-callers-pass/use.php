<?php
namespace Shop;

function close()
{
    Bill::dispatch();
    dispatch(new Ship());
    Bus::chain([new Bill(new Disk())]);
    return new Ship();
}
