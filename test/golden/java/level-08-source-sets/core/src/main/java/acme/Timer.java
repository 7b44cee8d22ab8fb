package acme;

public class Timer {
  public void start() {
    Clock.tick();
  }
}
