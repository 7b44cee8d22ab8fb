import pytest

pytest_plugins = ["support.plugin"]


@pytest.fixture
def db(): ...


@pytest.fixture(name="client")
def make_client(db): ...
