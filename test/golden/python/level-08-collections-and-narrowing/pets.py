class Cat:
    def feed(self): ...


class Dog:
    def feed(self): ...


class Escaped(Exception):
    def feed(self): ...
