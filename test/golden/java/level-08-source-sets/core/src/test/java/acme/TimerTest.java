package acme;

class TimerTest {
  void starts() {
    new Timer().start();
  }
}
