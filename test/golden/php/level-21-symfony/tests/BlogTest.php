<?php

use Symfony\Bundle\FrameworkBundle\Test\WebTestCase;

class BlogTest extends WebTestCase
{
    public function testEdit()
    {
        static::createClient()->request('POST', '/blog/3/edit');
    }
}
