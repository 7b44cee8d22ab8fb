def total = 1

def helper = 2

class Cart
  def total = 3

  def called = total + helper

  def shadowed(total) = total

  def assigned
    total
    total = 4
    total + total()
  end

  def blocks
    [1].each { |total| total }
    [1].each { total }
  end
end

total
