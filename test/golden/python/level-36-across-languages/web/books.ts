import axios from "axios";

const api = axios.create({ baseURL: "/api" });

export function list() {
  return fetch("/api/books");
}

export function add(body: string) {
  return fetch("/api/books", { method: "POST", body });
}

export function remove(id: number) {
  return axios.delete(`/api/books/${id}`);
}

export function readFromBase(id: number) {
  return api.get(`/books/${id}`);
}
