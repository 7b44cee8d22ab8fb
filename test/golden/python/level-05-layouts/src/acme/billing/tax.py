from acme.shared import money


def rate():
    return money.rounded(0.2)
