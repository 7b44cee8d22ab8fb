interface Shape {
  double area();

  default String label() {
    return "shape " + area();
  }
}

abstract class Base implements Shape {
  Base(int sides) {}

  Base(String name) {
    this(name.length());
  }

  void scale(int by) {}

  void scale(double by) {}

  static void describe() {}
}

class Square extends Base {
  Square() {
    super("square");
  }

  public double area() {
    return 1;
  }

  @Override
  void scale(double by) {
    super.scale(by);
    scale(2);
  }

  void scale(String by) {}

  static void describe() {}
}

class Field {
  double area() {
    return 2;
  }

  void survey(Square square, Shape shape) {
    square.label();
    square.area();
    shape.area();
    Shape unit = new Shape() {
      public double area() {
        return label().length();
      }
    };
  }
}
