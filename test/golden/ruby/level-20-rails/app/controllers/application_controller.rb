class ApplicationController < ActionController::Base
  before_action :sign_in

  def sign_in; end
end
