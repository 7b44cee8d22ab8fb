package model;

public class Order {
  public static void create() {}

  public static void pad() {}
}
