package model;

public class Parser {
  public static void parse() {}
}
