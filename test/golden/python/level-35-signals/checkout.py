import signals


def pay(order):
    signals.paid.send(sender=order)


def refund(order):
    signals.refunded.send_robust(sender=order)


def notify(paid):
    paid.send("a socket, and no signal")
