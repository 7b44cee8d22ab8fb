class Till
  def self.count; end
end
