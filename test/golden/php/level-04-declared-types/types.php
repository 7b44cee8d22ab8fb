<?php

class Order { public function save() { return $this; } }

class Draft { public function save() {} }

class Repository
{
    private Draft $draft;
    private $assigned;
    public static ?Order $last = null;

    public function __construct(private Order $order, Draft $assigned)
    {
        $this->assigned = $assigned;
    }

    public function order(): Draft { return $this->draft; }

    public function flush(?Order $maybe, Order|Draft $either, $unknown)
    {
        $this->order->save()->save();
        $this->order()->save();
        $this->assigned->save();
        self::$last?->save();
        $maybe?->save();
        $either->save();
        $unknown->save();
        if ($unknown instanceof Draft) {
            $unknown->save();
        }
        $maybe = new Draft();
        $maybe->save();
    }
}
