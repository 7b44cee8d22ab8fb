package acme;

public class Clock {
  public static void tick() {}
}
