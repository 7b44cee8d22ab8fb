class BillJob < ApplicationJob
  def perform(id); end
end

class ShipJob
  include Sidekiq::Job
  def perform(id); end
end

class OrderMailer < ActionMailer::Base
  def receipt; end
  def paid?; end
end
