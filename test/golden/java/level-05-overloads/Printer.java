import java.io.File;
import java.net.URL;
import java.util.Arrays;
import java.util.List;

class Animal {}

class Dog extends Animal {}

class Printer {
  void print(int value) {}

  void print(long value) {}

  void print(Integer value) {}

  void print(String value) {}

  void print(Object value) {}

  void print(Animal value) {}

  void print(File value) {}

  void print(URL value) {}

  void print(List<String> values) {}

  void print(String first, String... rest) {
    print(Arrays.asList(rest));
  }

  void open(String name) {}

  void open(File file) {}

  void run(Integer boxed, File file, byte small) {
    print(1);
    print(1 + 2L);
    print(small);
    print(boxed);
    print(1.5);
    print("a" + 1);
    print(new Dog());
    print((Object) new Dog());
    print(file);
    print("a", "b", "c");
    open(file.toString());
    open(file.getParentFile());
    sum(new long[0]);
    sum(new int[0]);
  }

  void sum(int[] values) {}

  void sum(long[] values) {}
}
