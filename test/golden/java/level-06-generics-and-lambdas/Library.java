import java.util.*;

class Book {
  Author author() {
    return new Author();
  }

  void show() {}
}

class Author {
  void show() {}
}

class Shelf<T extends Book> {
  T first() {
    return null;
  }

  void tidy() {
    first().show();
  }
}

interface Visitor<T> {
  void visit(T item);
}

record Loan(Book book, Author... signers) {}

class Library {
  <T> T pick(Class<T> type) {
    return null;
  }

  void each(Visitor<Author> visitor) {}

  void run(List<Book> books, Map<String, Author> authors, Book[][] grid, Loan loan, Object any) {
    books.get(0).show();
    authors.get("a").show();
    grid[0][1].show();
    loan.book().show();
    pick(Author.class).show();
    each(author -> author.show());
    books.stream().map(book -> book.author()).forEach(author -> author.show());
    books.stream().map(Book::author).findFirst().get().show();
    for (var entry : authors.entrySet()) entry.getValue().show();
    if (any instanceof Book book) book.show();
  }
}
