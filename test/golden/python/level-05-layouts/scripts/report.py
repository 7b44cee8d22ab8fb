import money

from acme.billing import rate

money.rounded(rate())
