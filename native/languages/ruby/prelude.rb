# Just enough of the core classes to follow a project's own objects through them.

class Object
  include Kernel
end

module Kernel
  def clone = self
  def dup = self
  def freeze = self
  def itself = self
  def tap = self
end

class Module
  def freeze = self
end

class Class < Module
end

module Singleton
  class_methods do
    def instance = new
  end
end

# A project may add to these, but does not declare them.
class Array; end
class FalseClass; end
class File; end
class Float; end
class Hash; end
class Integer; end
class IO; end
class NilClass; end
class Numeric; end
class Proc; end
class Range; end
class Regexp; end
class String; end
class Symbol; end
class Time; end
class TrueClass; end
