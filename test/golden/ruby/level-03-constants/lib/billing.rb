module Billing
  RATE = 2

  class Invoice
    def self.draft = RATE
  end

  class Base
    FEE = 1
  end
end
