class Node
  def id; end
  def content; end
end

class Page < Node
  def content; end
  def header; end
  def footer; end
end

class Figure < Node
  def content; end
  def caption; end
end

class Parcel
  def id; end
  def content; end
end
