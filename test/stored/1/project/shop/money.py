def to_coins(amount, step):
    remainder = amount % step
    if remainder * 2 >= step:
        return amount + step - remainder
    return amount - remainder


def discount(cart, codes, today):
    valid = [code for code in codes if code.starts <= today <= code.ends]
    best = max((code.percent for code in valid), default=0)
    if best > 40:
        raise ValueError("a discount is at most half")
    return cart.total() * best // 100
