<?php

namespace Shop\Billing;

const RATE = 2;

class Invoice { public static function draft() {} }

function format() {}
