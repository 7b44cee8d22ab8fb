from typing import TypeGuard

from parts import Reader, Writer


def is_reader(part: object) -> TypeGuard[Reader]:
    return isinstance(part, Reader)


def branches(writing: bool):
    if writing:
        part = Writer()
        part.close()
    else:
        part = Reader()
        part.close()
    part.close()


def early_return(writing: bool):
    part = Reader()
    if writing:
        part = Writer()
        return part
    part.close()


def rebound(part: Writer):
    other = part
    other = other.reader()
    other.close()


def expressions(part: Reader | Writer, anything: object, parts: list[object]):
    isinstance(part, Reader) and part.close()
    if is_reader(anything):
        anything.close()
    return [each.close() for each in parts if isinstance(each, Writer)]


def skipped(parts: list[Reader | Writer]):
    for part in parts:
        if isinstance(part, Reader):
            continue
        part.close()


def closure():
    part = None

    def start():
        nonlocal part
        part = Writer()
        part.close()

    return start


class Pipe:
    end: Reader | Writer

    def drain(self):
        if isinstance(self.end, Reader):
            self.end.close()
