from django.db.models.signals import post_save
from django.dispatch import receiver

from models import Order
from signals import paid, refunded


@receiver(paid)
def send_receipt(sender, **details): ...


def restock(sender, **details): ...


refunded.connect(restock)


@receiver(post_save, sender=Order)
def index_order(sender, **details): ...
