class BooksController < ApplicationController
  skip_before_action :sign_in, only: %i[index show]

  def index; end

  def show
    File.expand_path("books")
  end

  def lend; end

  def destroy
    redirect_to root_path
  end
end
