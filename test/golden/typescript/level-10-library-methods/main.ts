import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import type { Store } from "./store";

export class Bus extends EventEmitter {
  announce() {
    this.emit("ready");
  }
}

export async function main(store: Store, names: string[], element: HTMLElement) {
  store.get("a");
  new Map<string, string>().get("a")?.trim();
  names.push(`${names}`.trim());
  console.log(JSON.parse("1"));
  createHash("sha256").update("a").digest();
  element.style.getPropertyValue("color");
  const response = await fetch("/");
  response.headers.get("etag");
  return response.json();
}
