import httpx
import requests

BASE = "http://localhost:8000/api"


def pull():
    return requests.get(f"{BASE}/books")


def push(book):
    return httpx.post(BASE + "/books", json=book)


def compare():
    return requests.get("https://openlibrary.org/api/books")
