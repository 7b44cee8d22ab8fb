package shop;

public class Mailer implements AutoCloseable {
  public void send() {}
  public void close() {}
}
