import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Map;

class Cache {
  Object get(String key) {
    return null;
  }

  void flush() {}

  void evictOldest() {}

  void copy(Map<String, String> from, StringWriter out) {
    from.get("a");
    out.flush();
    get("a");
  }
}

class Names extends ArrayList<String> {
  void add(String first, String last) {
    add(first + last);
    add(last, first);
  }
}
