module BooksHelper
  def price(book); end

  def cover(book)
    current_user
  end
end
