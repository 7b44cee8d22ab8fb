package shop;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;

import org.junit.jupiter.api.Test;
import org.springframework.test.web.servlet.MockMvc;

class BookControllerTest {
    MockMvc mvc;

    @Test
    void reads() throws Exception {
        mvc.perform(get("/api/books/{id}", 3));
    }

    @Test
    void removes() throws Exception {
        mvc.perform(delete("/api/books/" + 3));
    }
}
