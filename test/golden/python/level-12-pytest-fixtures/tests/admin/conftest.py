import pytest

from shop import Database


@pytest.fixture
def client():
    return Database()
