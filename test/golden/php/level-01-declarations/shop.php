<?php

const LIMIT = 10;
define('CURRENCY', 'EUR');

interface Priced
{
    public function price(): int;
}

trait Named
{
    public function name(): string { return 'item'; }
}

enum Size: int
{
    case Small = 1;

    public function label(): string { return 'small'; }
}

abstract class Item
{
    public const TAX = 20, DUTY = 5;
    private int $price = 0;

    public function __construct(protected string $name) {}

    abstract protected function weight(): float;

    public static function of(): void {}
}

function report()
{
    $format = fn ($line) => $line;
    $plain = 'function decoy() {}';
    return new class { public function lines() {} };
}

if (PHP_VERSION_ID < 80000) {
    function legacy() {}
}
?>
<p>function markup() {}</p>
