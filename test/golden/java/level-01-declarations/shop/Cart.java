package shop;

public class Cart {
  private int size;

  public Cart() {}

  public Cart(int size) {
    this.size = size;
  }

  public int size() {
    return size;
  }

  public void add(String item) {}

  public void add(String item, int count) {}

  static class Line {
    void print() {}
  }

  interface Listener {
    void changed();
  }
}

enum State {
  OPEN,
  PAID {
    @Override
    boolean isFinal() {
      return true;
    }
  };

  boolean isFinal() {
    return false;
  }
}

record Price(long cents) {
  Price {
    assert cents >= 0;
  }
}

@interface Audited {
  String value();
}
