class Printer
  def page(node)
    [node.header, node.content, node.footer]
  end

  def figure(node)
    [node.id, node.caption]
  end

  def label(thing)
    [thing.id, thing.content]
  end
end
