<?php

namespace App;

class Mailer { public function deliver() { return mail(); } }
