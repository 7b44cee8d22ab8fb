import { join } from "node:path";
import pretty, { slug as textSlug } from "./text.js";
import * as web from "./web";
import client from "./web/client.mjs";

join("a", "b");
pretty();
textSlug();
web.slug();
web.mount();
client.send();

export async function lazy() {
  const { slug } = await import("./web");
  slug();
  const text = await import("./text");
  text.slug();
  await import("./text").then((module) => module.join());
}
