import pytest


@pytest.fixture(name="clock")
def frozen_clock(): ...
