class Disk
  attr_reader :type, :children, :options
  def wipe; end
end

class Memory
  attr_reader :type
  def wipe; end
end
