import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("cache")]


@pytest.mark.usefixtures("db")
def test_function(make_client): ...


def test_by_request(request):
    request.getfixturevalue("client")


@pytest.mark.usefixtures("client")
class TestMarked:
    def test_method(self): ...
