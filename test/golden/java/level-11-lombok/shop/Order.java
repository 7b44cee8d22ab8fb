package shop;

import lombok.Builder;
import lombok.Data;

@Data
@Builder
public class Order {
  private Mailer mailer;
  private int size;

  void send() { mailer.send(); }
}
