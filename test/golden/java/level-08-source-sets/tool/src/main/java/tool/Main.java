package tool;

import acme.Clock;
import acme.Timer;

class Main {
  void run() {
    new Timer().start();
    Clock.tick();
  }
}
