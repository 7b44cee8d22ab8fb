class Order
  def settle = self

  def archive_order; end
end

class Draft
  def settle; end
end

class Desk
  def initialize
    @order = Order.new
  end

  def draft = @draft ||= Draft.new

  def work(given)
    @order.settle.settle
    draft.settle
    copy = Order.new.tap { |it| it.settle }
    copy = Draft.new
    copy.settle
    given.archive_order
    given.settle if given.is_a?(Draft)
  end
end

Desk.new.work(Order.new)
