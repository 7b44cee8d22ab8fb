<?php

#[Attribute]
class Cached {}

class Missing extends RuntimeException {}

enum Status
{
    case Open;

    const FIRST = self::Open;

    public function label() {}
}

class Page { public function label() {} }

class Controller
{
    const LIMIT = 5;

    #[Cached]
    public function show(): Page
    {
        try {
            Status::Open->label();
            Status::FIRST->label();
        } catch (Missing $error) {
            $error->getMessage();
        }
        return [[$this, 'hide'], [Page::class, 'label'], ['Page', 'label'], $this->hide(...), self::LIMIT, LIMIT];
    }

    public function hide() { return route(...); }
}

function route() {}
