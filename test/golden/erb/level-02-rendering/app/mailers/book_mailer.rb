class BookMailer < ApplicationMailer
  layout "mailer"

  def sold; end
end
