class Outer {
  int count;

  int count() {
    return count;
  }

  void log() {}

  void run(int log) {
    int count = count();
    log();
    class Local {
      void log() {}

      void go() {
        log();
        Outer.this.log();
        count();
      }
    }
    new Local().go();
  }

  class Inner {
    int count;

    int read() {
      return count + count();
    }
  }
}

class Decoy {
  void log() {}

  void go() {}
}
