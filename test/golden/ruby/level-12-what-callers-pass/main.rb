Service.new(Disk.new, spare: Memory.new)
