from acme.billing.tax import rate
