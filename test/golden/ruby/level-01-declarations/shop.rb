LIMIT = 10

module Shop
  class Item
    TAX = 20
    attr_reader :name, :price
    attr_accessor :note

    def initialize(name)
      @name = name
    end

    def self.of; end

    class << self
      def all; end
    end

    def empty?; end

    def weight=(value); end

    def <=>(other); end

    define_method(:label) { "def decoy; end" }
  end

  Point = Struct.new(:x, :y) do
    def length; end
  end
end

class Shop::Basket; end

def report; end

=begin
def commented; end
=end
