import pytest


@pytest.fixture(autouse=True)
def cache(): ...
