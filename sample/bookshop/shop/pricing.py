from shop.cart import Cart

COUPONS = {"WELCOME": 10, "BOOKCLUB": 15}


def order_total(cart: Cart) -> int:
    goods = apply_discount(cart.subtotal(), cart.coupon)
    return goods + shipping_cost(goods, cart.country)


def shipping_cost(goods_cents: int, country: str) -> int:
    if country != "IE":
        return 895
    return 0 if goods_cents >= 3500 else 395


def apply_discount(cents: int, coupon: str | None) -> int:
    percent = COUPONS.get(coupon or "", 0)
    return cents * (100 - percent) // 100
