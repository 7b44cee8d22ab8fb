export function add() {
  return fetch("/api/books", { method: "POST" });
}
