<?php
namespace Shop;

class Mailer
{
    function send() {}
    function sendInvoice() {}
    function offsetGet($key) {}
    function __invoke() {}

    function handle($kind)
    {
        $method = 'on' . ucfirst($kind);
        $this->$method();
    }

    function onBounce() {}
}

class Pager extends \Illuminate\Database\Eloquent\Model
{
    function send() {}
    function onBounce() {}
}
