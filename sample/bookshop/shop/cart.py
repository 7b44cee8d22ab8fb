from dataclasses import dataclass, field


@dataclass
class Line:
    isbn: str
    price_cents: int
    quantity: int = 1


@dataclass
class Cart:
    country: str
    coupon: str | None = None
    lines: list[Line] = field(default_factory=list)

    def add(self, isbn: str, price_cents: int, quantity: int = 1) -> None:
        self.lines.append(Line(isbn, price_cents, quantity))

    def subtotal(self) -> int:
        return sum(line.price_cents * line.quantity for line in self.lines)
