// The entry point of the graph's page. It runs in a webview, and knows only what it is sent.

import type { Controls, FromPage, ToPage } from "../protocol";
import { Diagram } from "./diagram";
import { byId } from "./dom";
import { showDoubt } from "./doubt";
import { themed } from "./theme";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const ZOOM_STEP = 1.25;

const extension = acquireVsCodeApi();
const diagram = new Diagram(({ id }) => extension.postMessage({ type: "open", id }));
const depth = byId<HTMLSelectElement>("depth");
const direction = byId<HTMLSelectElement>("direction");
const tests = byId<HTMLInputElement>("tests");
const likely = byId<HTMLInputElement>("likely");

let drawn: { edition: number; content: string } | undefined;

function draw({ picture, controls, hasDirection, edition }: ToPage & { type: "draw" }): void {
  const content = JSON.stringify(picture);
  if (edition === drawn?.edition && content === drawn.content) return;
  const isEmpty = picture.vertices.length === 0;
  byId("message").textContent = isEmpty ? picture.summary : "";
  byId("summary").textContent = isEmpty ? "" : picture.summary;
  showDoubt(picture.doubt);
  if (edition === drawn?.edition) {
    diagram.update(picture.vertices);
  } else {
    depth.value = `${controls.depth}`;
    direction.value = controls.direction;
    direction.hidden = !hasDirection;
    tests.checked = !controls.hideTests;
    likely.checked = !controls.hideLikely;
    diagram.show(picture.vertices);
  }
  drawn = { edition, content };
}

function say(text: string): void {
  drawn = undefined;
  diagram.show([]);
  showDoubt([]);
  byId("message").textContent = text;
  byId("summary").textContent = "";
}

function chosenControls(): Controls {
  return {
    depth: Number(depth.value),
    direction: direction.value as Controls["direction"],
    hideTests: !tests.checked,
    hideLikely: !likely.checked,
  };
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === "draw") draw(message);
  if (message.type === "say") say(message.text);
  if (message.type === "export") {
    const base64 = diagram.viewport.image(themed("editor-background"));
    extension.postMessage({ type: "image", base64 });
  }
});
byId("controls").onchange = () =>
  extension.postMessage({ type: "controls", controls: chosenControls() });
byId("zoom-in").onclick = () => diagram.viewport.zoomBy(ZOOM_STEP);
byId("zoom-out").onclick = () => diagram.viewport.zoomBy(1 / ZOOM_STEP);
byId("fit").onclick = () => diagram.viewport.fit();
extension.postMessage({ type: "ready" });
