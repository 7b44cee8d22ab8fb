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
