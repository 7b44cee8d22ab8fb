from starlette.testclient import TestClient

from app import app


def test_post():
    TestClient(app).post("/users/ada")


def test_socket():
    client = TestClient(app)
    client.websocket_connect("/feed")
