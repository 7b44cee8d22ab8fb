export function load({ fetch }: { fetch: typeof globalThis.fetch }) {
  return fetch("/api/books/1");
}
