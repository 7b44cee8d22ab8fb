RATE = 1

class Invoice
  def self.draft = RATE
end

module Billing
  class Nested < Base
    def run
      Invoice.draft
      ::Invoice.draft
      FEE
    end
  end
end

# `Billing` is not open here.
class Billing::Compact
  def run
    Invoice.draft
    Billing::Invoice.draft
    RATE
  end
end
