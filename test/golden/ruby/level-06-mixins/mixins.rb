module Polite
  def greet = "polite"

  def bow; end
end

module Loud
  def greet = "loud"
end

module Logged
  def leave = super
end

module Finders
  def greet = "class"
end

module Sortable
  def self.included(base)
    base.extend(ClassMethods)
  end

  module ClassMethods
    def sorted; end
  end
end

class Person
  def bow; end
end

class Guest < Person
  include Polite
  include Loud
  include Sortable
  prepend Logged
  extend Finders

  def leave; end
end

guest = Guest.new
guest.greet
guest.bow
guest.leave
Guest.greet
Guest.sorted
