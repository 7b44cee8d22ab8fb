from django.db import models


class Mailer:
    def send(self): ...
    def send_invoice(self): ...
    def abspath(self): ...


class Pager:
    def send(self): ...


class Customer(models.Model):
    def send(self): ...


class Order(models.Model):
    customer = models.ForeignKey(Customer)

    def send(self): ...
