from shop.pricing import tax


def smoke():
    assert tax(100)
