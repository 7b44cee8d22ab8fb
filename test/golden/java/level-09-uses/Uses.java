import java.util.function.Supplier;

@interface Timed {}

class Failure extends Exception {}

enum Level {
  LOW,
  HIGH;

  Level next() {
    return HIGH;
  }
}

class Uses {
  String name;

  String name() {
    return name;
  }

  @Timed
  Supplier<String> run(Object any) throws Failure {
    Supplier<Failure> make = Failure::new;
    ((Level) any).next();
    Level.LOW.next();
    Level.valueOf("LOW").next();
    return this::name;
  }
}
