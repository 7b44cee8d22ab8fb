package text;

public class Format {
  public static void pad() {}

  public static class Style {
    public static void bold() {}
  }
}
