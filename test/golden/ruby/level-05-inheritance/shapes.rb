class Shape
  def initialize; end

  def self.build = new

  def area = 0

  def describe = area
end

class Square < Shape
  def initialize
    super
  end

  def self.area = 1

  def area = super + self.class.area

  def side = 2
end

class Circle < Shape; end

class Field
  def describe; end

  def side; end
end

Square.new.describe
Square.new.area
Square.area
Circle.new.area
Circle.build
