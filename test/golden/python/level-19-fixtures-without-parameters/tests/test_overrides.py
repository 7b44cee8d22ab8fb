import pytest


@pytest.fixture
def db(db): ...


def test_through_client(client): ...


class Contract:
    def test_inherited(self, store): ...


class TestMemory(Contract):
    @pytest.fixture
    def store(self): ...

    @pytest.fixture(autouse=True)
    def clean(self): ...


class TestUnrelated:
    @pytest.fixture
    def store(self): ...
