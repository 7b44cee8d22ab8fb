<?php

namespace App;

function mail() {}

it('delivers', function () {
    (new Mailer)->deliver();
    mail();
});
