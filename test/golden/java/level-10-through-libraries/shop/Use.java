package shop;

import org.springframework.context.ApplicationContext;
import org.springframework.data.repository.CrudRepository;

interface Pagers extends CrudRepository<Pager, Long> {}

class Use {
  void run(ApplicationContext context, Pagers pagers) throws Exception {
    context.getBean(Mailer.class).send();
    context.getBean("night", Pager.class).send();
    pagers.findById(1L).orElseThrow().send();
    context.getParent().close();
    try (Mailer mailer = new Mailer()) {}
    Class.forName("shop.Pager");
    Class.forName("other.Mailer");
  }
}
