package shop;

import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping(BookController.BASE)
public class BookController {
    static final String BASE = "/api/books";

    @GetMapping
    public void list() {}

    @GetMapping("/{id}")
    public void read(@PathVariable long id) {}

    @PreAuthorize("hasRole('ADMIN')")
    @RequestMapping(path = "/{id}", method = RequestMethod.DELETE)
    public void remove(@PathVariable long id) {}
}
