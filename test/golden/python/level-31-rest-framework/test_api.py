from rest_framework.reverse import reverse


def test_list(client):
    client.get(reverse("book-list"))


def test_action(client):
    client.post("/api/books/3/mark_read/")


def test_method_that_is_not_served(client):
    client.delete("/api/tags/")
