import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { DEPTHS, DIRECTIONS } from "../blast/reach";

/** Cytoscape adds an inline style, which the policy forbids, unless it finds this id. */
const CYTOSCAPE_STYLESHEET = "__________cytoscape_stylesheet";

/** The page holds no text from the repository. All of that arrives in messages, and stays text. */
export function pageHtml(webview: vscode.Webview, dist: vscode.Uri): string {
  const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, file));
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ];
  const depths = DEPTHS.map((depth) => `<option>${depth}</option>`);
  const directions = Object.entries(DIRECTIONS).map(
    ([value, label]) => `<option value="${value}">${label}</option>`,
  );
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <link id="${CYTOSCAPE_STYLESHEET}" rel="stylesheet" href="${address("graph.css")}">
  <title>Graph</title>
</head>
<body>
  <header>
    <div id="controls">
      <label>Depth <select id="depth">${depths.join("")}</select></label>
      <select id="direction" aria-label="Direction">${directions.join("")}</select>
      <label><input id="tests" type="checkbox"> Tests</label>
      <label><input id="likely" type="checkbox"> Likely edges</label>
    </div>
    <div>
      <button id="unfold" hidden></button>
      <button id="zoom-out" aria-label="Zoom Out" title="Zoom Out">−</button>
      <button id="zoom-in" aria-label="Zoom In" title="Zoom In">+</button>
      <button id="fit">Fit</button>
    </div>
  </header>
  <main>
    <div id="canvas" aria-hidden="true"></div>
    <div id="handles" role="group" aria-label="Symbols and groups"></div>
    <p id="message" role="status"></p>
    <div id="card" role="tooltip" hidden></div>
  </main>
  <details id="doubt" hidden></details>
  <footer>
    <span id="summary" role="status"></span>
    <span class="legend"><i></i> uses <i class="likely"></i> likely uses</span>
  </footer>
  <script nonce="${nonce}" src="${address("graph.js")}"></script>
</body>
</html>`;
}
