package text;

public class Parser {
  public static void parse() {}
}
