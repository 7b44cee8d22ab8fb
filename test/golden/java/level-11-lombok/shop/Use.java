package shop;

class Use {
  void run(Order order, Mailer mailer, Decoy decoy) {
    order.getMailer().send();
    order.setSize(2);
    Order.builder().mailer(mailer).size(1).build().send();
    mailer.getLast().send();
    mailer.getFirst().send();
    decoy.getMailer().send();
  }
}
