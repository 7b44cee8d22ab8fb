class BooksTest < ActionDispatch::IntegrationTest
  def test_destroy
    delete book_path(3)
  end

  def test_lend
    post lend_book_url(3)
  end

  def test_admin
    get "/admin/books"
  end
end
