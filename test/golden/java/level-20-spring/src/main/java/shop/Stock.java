package shop;

import org.springframework.context.event.EventListener;

public class Stock {
    @EventListener
    public void reduce(Sold event) {}

    public void log(Sold event) {}
}
