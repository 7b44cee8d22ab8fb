import { writable } from "svelte/store";

export const cart = writable([]);

export class Line {
  total() {}
}

export class Invoice {
  total() {}
}

export function load(): Line[] {
  return [];
}

export function tooltip() {}
