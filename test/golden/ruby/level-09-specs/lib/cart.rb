class Cart
  def total = 0

  def checkout = total
end

class Basket
  def total = 0
end
