from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple, TypedDict, overload


class Row:
    def save(self): ...


class Table:
    def __getitem__(self, index: int) -> Row:
        return Row()

    def __iter__(self) -> Iterator[Row]:
        yield Row()

    def __call__(self) -> Row:
        return Row()

    def __or__(self, other) -> "Table":
        return self

    async def stream(self) -> AsyncIterator[Row]:
        yield Row()

    def save(self): ...


class Found(NamedTuple):
    table: Table
    row: Row


class Context(TypedDict):
    table: Table
    row: Row


class Box[T]:
    def __init__(self, item: T):
        self.item = item


@overload
def fetch(key: int) -> Row: ...
@overload
def fetch(key: str) -> Table: ...
def fetch(key) -> Row | Table:
    return Row() if isinstance(key, int) else Table()
