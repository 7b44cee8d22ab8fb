import acme.shared.money
from acme import billing


def test_rate():
    assert billing.rate() == acme.shared.money.rounded(0.2)
