from shop.cart import Cart
from shop.pricing import order_total, shipping_cost


def test_coupon_leaves_shipping():
    cart = Cart("FR", coupon="WELCOME")
    cart.add("9780141182803", 1000)
    assert order_total(cart) == 900 + 895


def test_large_orders_ship_free():
    assert shipping_cost(6000, "IE") == 0
