from shop.pricing import tax


def rates():
    return tax(1)
