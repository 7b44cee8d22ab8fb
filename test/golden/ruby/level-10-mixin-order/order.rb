module First
  def pick = :first
end

module Second
  def pick = :second
end

module Outer
  module Inner
    def pick = :inner
  end
end

class Base
  def pick = :base
end

class Included < Base
  include First

  def run = pick
end

class Later
  include First
  include Second

  def run = pick
end

class Together
  include First, Second

  def run = pick
end

class Prepended
  prepend Outer::Inner

  def pick = :own

  def run = pick
end

[Included.new.run, Later.new.run, Together.new.run, Prepended.new.run]
