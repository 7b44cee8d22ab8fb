import os
import pickle

import injector
from django.http import HttpRequest
from fastapi import Depends

from mail import Mailer, Order, Pager


def replay(raw, request: HttpRequest):
    pickle.loads(raw).send_invoice()
    pickle.loads(raw).send()
    user = request.user
    user.send_invoice()
    os.path.abspath(raw)


def inject(context):
    injector.Injector().get(Mailer).send()
    pager = context.ensure_object(Pager)
    pager.send()


def open_pager():
    yield Pager()


def endpoint(mailer=Depends(Mailer), pager=Depends(open_pager)):
    mailer.send()
    pager.send()


def query():
    order = Order.objects.filter(paid=True).first()
    order.send()
    order.customer.send()
