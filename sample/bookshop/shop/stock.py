from shop.cart import Cart


class OutOfStock(Exception):
    pass


class Stock:
    def __init__(self, copies: dict[str, int]) -> None:
        self.copies = copies

    def reserve(self, cart: Cart) -> None:
        for line in cart.lines:
            if self.copies.get(line.isbn, 0) < line.quantity:
                raise OutOfStock(line.isbn)
        for line in cart.lines:
            self.copies[line.isbn] -= line.quantity
