import pytest


@pytest.fixture
def cache(): ...
