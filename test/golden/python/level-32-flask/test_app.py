def test_index(client):
    client.get("/books/")


def test_delete(client):
    client.delete("/books/3")


def test_replaced_prefix(client):
    client.get("/people/ada")
