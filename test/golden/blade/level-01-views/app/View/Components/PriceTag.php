<?php

namespace App\View\Components;

class PriceTag {}
