<?php
use Shop\Mailer;
use Shop\Pager;

function run($raw, Mailer $mailer)
{
    app(Mailer::class)->send();
    Pager::where('on', true)->first()->send();
    unserialize($raw)->sendInvoice();
    unserialize($raw)->send();
    $mailer['to'];
    $mailer();
    return ['Shop\Pager@send', 'Other\Mailer'];
}
