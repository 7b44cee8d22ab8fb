from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from pets import Cat, Dog, Escaped


def collections(cats: list[Cat], dogs: dict[str, Dog], pair: tuple[Cat, Dog]):
    cats[0].feed()
    cats[1:][0].feed()
    dogs["rex"].feed()
    for _, dog in dogs.items():
        dog.feed()
    for _, cat in enumerate(sorted(cats, key=id)):
        cat.feed()
    for left, right in zip(cats, dogs.values()):
        left.feed()
        right.feed()
    if found := dogs.get("rex"):
        found.feed()
    pair[1].feed()
    next(iter(cats)).feed()


def built(names: Sequence[str], *strays: Dog, **named: Cat):
    litter = [Cat() for _ in names]
    litter.pop().feed()
    pens: defaultdict[str, list[Dog]] = defaultdict(list)
    pens["a"][0].feed()
    strays[0].feed()
    return [cat.feed() for cat in named.values()]


def branches(pet: Cat | Dog):
    if isinstance(pet, Cat):
        pet.feed()
    else:
        pet.feed()


def guards(pet: object, other, third):
    if not isinstance(pet, Dog):
        return
    pet.feed()
    assert isinstance(other, Cat)
    other.feed()
    cast(Dog, third).feed()


def patterns(pet: object):
    try:
        match pet:
            case Cat():
                pet.feed()
            case Dog() as dog:
                dog.feed()
    except Escaped as error:
        error.feed()
