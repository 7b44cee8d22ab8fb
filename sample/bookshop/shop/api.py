from flask import Flask, request

from shop.cart import Cart
from shop.checkout import place_order
from shop.payments import CardGateway
from shop.pricing import order_total
from shop.stock import Stock

app = Flask(__name__)
gateway = CardGateway()
stock = Stock({"9780141182803": 4, "9780199535569": 12})


def read_cart() -> Cart:
    cart = Cart(request.json["country"], request.json.get("coupon"))
    for line in request.json["lines"]:
        cart.add(line["isbn"], line["priceCents"], line["quantity"])
    return cart


@app.post("/quote")
def quote():
    return {"totalCents": order_total(read_cart())}


@app.post("/orders/<order_id>")
def create_order(order_id: str):
    return {"receipt": place_order(order_id, read_cart(), stock, gateway)}
