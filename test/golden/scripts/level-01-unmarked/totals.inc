<?php

function shop_total() {}
