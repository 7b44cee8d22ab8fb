from django.test import TestCase
from django.urls import reverse


class ShopTests(TestCase):
    def test_word_beats_parameter(self):
        self.client.post("/shop/books/new/")

    def test_parameter(self):
        self.client.get("/shop/books/dune/?page=2")

    def test_namespace(self):
        self.client.get(reverse("staff:list"))

    def test_expression(self, year=1965):
        self.client.get(f"/archive/{year}/")
