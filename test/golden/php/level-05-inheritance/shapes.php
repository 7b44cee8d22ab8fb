<?php

interface Shape { public function area(); }

interface Solid extends Shape {}

abstract class Base implements Shape
{
    public function __construct() {}

    public static function make(): static { return new static(); }

    public static function unit() { return 1; }

    public function describe() { return $this->area() * static::unit() * self::unit(); }
}

class Square extends Base
{
    public function __construct() { parent::__construct(); }

    public static function unit() { return 2; }

    public function area() { return parent::unit(); }

    public function side() {}
}

class Field
{
    public function area() {}

    public function side() {}
}

function survey(Solid $solid)
{
    $solid->area();
    Square::make()->side();
    (new Square)->describe();
    return new class extends Base { public function area() { return $this->describe(); } };
}
