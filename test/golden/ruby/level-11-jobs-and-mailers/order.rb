class Order < ActiveRecord::Base
  after_commit :close, if: [:paid?]

  def paid?; end
  def receipt; end

  def close
    BillJob.perform_later(1)
    ShipJob.set(queue: :low).perform_in(5, 1)
    OrderMailer.receipt.deliver_later
    OrderMailer.with(order: self).receipt.deliver_now
    BillJob.queue_name
    Order.where(open: true).first.paid?
  end
end
