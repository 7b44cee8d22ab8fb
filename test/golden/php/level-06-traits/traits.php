<?php

trait Loud
{
    public function greet() {}

    public function shout() {}
}

trait Polite
{
    abstract public function title();

    public function greet() { return $this->title(); }

    public function bow() {}
}

trait Mannered { use Polite; }

interface Courtier { public function bow(); }

class Person
{
    public function title() {}

    public function bow() {}
}

class Guest extends Person implements Courtier
{
    use Mannered;

    public function arrive()
    {
        $this->bow();
        parent::bow();
        $this->title();
    }
}

class Host extends Person
{
    use Loud, Polite {
        Polite::greet insteadof Loud;
        Loud::greet as hail;
        shout as protected yell;
    }

    public function shout() { $this->yell(); }

    public function welcome()
    {
        $this->greet();
        $this->hail();
        $this->shout();
    }
}
