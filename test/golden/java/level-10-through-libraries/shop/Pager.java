package shop;

public class Pager {
  public void send() {}
  public void close() {}
}
