from shop.cart import Cart
from shop.payments import Gateway
from shop.pricing import order_total
from shop.stock import Stock


def place_order(order_id: str, cart: Cart, stock: Stock, gateway: Gateway) -> str:
    stock.reserve(cart)
    return gateway.charge(order_id, order_total(cart))
