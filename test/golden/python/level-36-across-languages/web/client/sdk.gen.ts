import { client } from "@hey-api/client-fetch";

export class BooksService {
  static readBook(id: number) {
    return client.get({ url: "/api/books/{id}", path: { id } });
  }

  static removeBook(id: number) {
    return client.request({ method: "DELETE", url: "/api/books/{id}", path: { id } });
  }
}
