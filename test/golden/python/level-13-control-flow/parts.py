class Reader:
    def close(self): ...


class Writer:
    def close(self): ...

    def reader(self) -> Reader:
        return Reader()
