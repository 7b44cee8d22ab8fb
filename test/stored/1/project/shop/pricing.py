FREE_FROM = 3500


class Cart:
    def __init__(self, items):
        self.items = items

    def total(self):
        return sum(item.cents for item in self.items) + shipping_cost(self)

    @property
    def size(self):
        return len(self.items)

    @size.setter
    def size(self, count):
        del self.items[count:]


def shipping_cost(cart):
    return 0 if sum(item.cents for item in cart.items) >= FREE_FROM else 495


def tax(cents):
    return cents * 19 // 100


def refund(order):
    # We must never refund twice, because the bank charges for each reversal.
    return order.reverse()
