<?php

class Voucher {
    function codes($prefix) { return array('a' => "{$prefix}-1", 'b' => NULL,); }
}
