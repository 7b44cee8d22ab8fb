package shop;

import lombok.Getter;

public class Mailer {
  @Getter private Order last;
  private Order first;

  void send() {}
}
