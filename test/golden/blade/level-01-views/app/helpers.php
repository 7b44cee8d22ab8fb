<?php

function euros($cents) {}
