class Cart
  def discount = label
end

def Cart.empty = new
