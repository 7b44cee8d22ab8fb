class Service
  def initialize(store, spare: nil)
    @store = store
    @spare = spare
  end

  def clear
    @store.wipe
    @spare.wipe
  end

  def never_called(other)
    other.wipe
  end

  def show(node)
    send("show_#{node.type}", node.children, node.options)
  end

  def show_text(*); end
end

class Printer < Service
  def show_list(*); end
end

class Decoy
  def show_list(*); end
end
