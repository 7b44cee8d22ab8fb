export type ReadBookData = { url: "/api/books/{id}" };

export interface Paths {
  "/api/books": { get: unknown };
}
