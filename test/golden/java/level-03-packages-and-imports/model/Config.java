package model;

public class Config {
  public static void load() {}
}
