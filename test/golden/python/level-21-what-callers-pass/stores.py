class Disk:
    def wipe(self): ...


class Memory:
    def wipe(self): ...


class Cloud:
    def wipe(self): ...
