<?php

function format() {}

function helper() {}

class Receipt {}
