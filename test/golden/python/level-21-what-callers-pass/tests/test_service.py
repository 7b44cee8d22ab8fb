from service import reset


class Double:
    def wipe(self): ...


def test_reset():
    reset("test", Double())
