import enum
import sys
from dataclasses import dataclass
from typing import overload

SIDES = 4
origin, unit = (0, 0), 1.0
registry: dict[str, int] = {}


class Colour(enum.Enum):
    RED = 1


@dataclass
class Square:
    side: float = 1.0

    class Meta:
        def area(self): ...

    @property
    def area(self):
        return self.side**2

    @area.setter
    def area(self, value):
        self.side = value**0.5

    @staticmethod
    async def load():
        def area(): ...


@overload
def scale(value: int) -> int: ...
@overload
def scale(value: str) -> str: ...
def scale(value):
    factor = 2
    return value * factor


if sys.flags.debug:

    def area(): ...
