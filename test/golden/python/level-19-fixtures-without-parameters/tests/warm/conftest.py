import pytest

from support.shared import *


@pytest.fixture(autouse=True)
def warm(): ...


@pytest.fixture(autouse=False)
def cold(): ...
