import pytest

from shop import Client, Database


@pytest.fixture
def db():
    yield Database()


@pytest.fixture(scope="function")
def client(db) -> Client:
    db.close()
    return Client()
