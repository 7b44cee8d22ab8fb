class Book
  def self.newest; end

  def price; end

  def shelf; end
end
