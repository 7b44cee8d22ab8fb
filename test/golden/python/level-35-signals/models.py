from django.db import models


class Order(models.Model): ...


class Invoice(models.Model): ...
