class Cart
  def total = discount

  def label = "old"

  def label = "new"
end

class Basket
  def discount = 0
end
