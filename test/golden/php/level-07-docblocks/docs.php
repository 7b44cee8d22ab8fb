<?php

namespace Shop;

class Line { public function price() {} }

class Fee { public function price() {} }

/** @template T */
class Box
{
    /** @return T */
    public function item() {}
}

/** @extends Box<Fee> */
class FeeBox extends Box {}

/** @property-read Fee $fee */
class Cart
{
    /** @var array<string, Line> */
    private array $lines = [];

    /**
     * @template T
     * @param class-string<T> $class
     * @return T
     */
    public function service($class) {}

    /**
     * @param Fee[] $fees
     * @param Box<Line>|null $box
     * @param Fee $line A comment that the code contradicts.
     */
    public function total($fees, $box, Line $line, FeeBox $boxed, $any)
    {
        foreach ($this->lines as $each) {
            $each->price();
        }
        $fees[0]->price();
        array_pop($fees)->price();
        $box->item()->price();
        $line->price();
        $boxed->item()->price();
        $this->fee->price();
        $this->service(Line::class)->price();
        /** @var Fee $cast */
        $cast = $any;
        $cast->price();
        /* @var Fee $plain */
        $plain = $any;
        $plain->price();
    }
}
