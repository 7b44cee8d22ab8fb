def books(request): ...


def newest(titles, cache):
    titles.reverse()
    return cache.get("/shop/books/") or {"/": 1}.get("/shop/books/")
