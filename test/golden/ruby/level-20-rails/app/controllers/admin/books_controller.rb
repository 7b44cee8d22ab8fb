module Admin
  class BooksController < ActionController::Base
    def index; end
  end
end
