from contextlib import contextmanager
from typing import Iterator, Self


class Cursor:
    def close(self): ...

    def where(self) -> Self:
        return self


class Connection:
    def cursor(self):
        return Cursor()

    def close(self): ...

    def __enter__(self) -> Cursor:
        return self.cursor()

    def __exit__(self, *error): ...


async def connect() -> Connection:
    return Connection()


@contextmanager
def transaction() -> Iterator[Connection]:
    yield Connection()


default = Connection()
