<?php

namespace App;

class Signup { public function run(Mailer $mailer) { $mailer->deliver(); } }
