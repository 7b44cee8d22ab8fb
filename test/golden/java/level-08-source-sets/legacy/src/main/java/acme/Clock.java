package acme;

public class Clock {
  public static void tick() {}

  static void wind() {
    Clock.tick();
  }
}
