package shop;

import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;

@FeignClient("books")
public interface BookClient {
    @GetMapping("/api/books")
    void list();
}
