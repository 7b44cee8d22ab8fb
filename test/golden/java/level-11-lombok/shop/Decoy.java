package shop;

import other.Data;

@Data
public class Decoy {
  private Mailer mailer;
}
