from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")


class Model(ABC):
    @abstractmethod
    def key(self) -> str: ...

    def save(self):
        self.key()


class Plain(Model):
    pass


class Audited(Model):
    def save(self):
        super().save()


class Sink(Protocol):
    def save(self) -> None: ...


class Repository(Generic[T]):
    def __init__(self, item: T):
        self.item = item

    def first(self) -> T:
        return self.item


M = TypeVar("M", bound=Model)


def build(kind: type[M]) -> M:
    model = kind()
    model.save()
    return model
