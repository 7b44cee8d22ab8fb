class Admin::BooksController < ApplicationController
  def index; end

  def create
    render :index
  end

  def form; end
end
