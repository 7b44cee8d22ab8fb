class Account
  attr_accessor :balance

  def self.before_save(name); end

  before_save :audit

  def audit; end

  def close; end
  alias shut close

  def run
    self.balance = balance
    balance = 1
    send(:audit)
    method(:close)
    shut
    [:audit, balance]
  end
end

class Ledger
  def audit; end

  def close; end
end

Account.new.run
