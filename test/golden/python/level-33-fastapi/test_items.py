from unittest import mock

from fastapi.testclient import TestClient

from config import settings
from main import app

client = TestClient(app)


def test_word_beats_parameter():
    client.get(f"{settings.API}/items/mine")


@mock.patch("items.read_item")
def test_parameter(read_item):
    client.get("/api/v1/items/7")
