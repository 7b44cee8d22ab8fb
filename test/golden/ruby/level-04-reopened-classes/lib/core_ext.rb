class String
  def shout = upcase

  def match?(other) = false unless method_defined?(:match?)
end

class Hash
  def shout = keys
end
