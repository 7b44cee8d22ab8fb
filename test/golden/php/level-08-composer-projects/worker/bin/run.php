<?php

require __DIR__ . '/../lib/Mailer.php';

(new App\Mailer)->deliver();
