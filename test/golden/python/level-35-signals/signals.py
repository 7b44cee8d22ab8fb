from django.dispatch import Signal

paid = Signal()
refunded = Signal()
