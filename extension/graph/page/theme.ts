// Cytoscape draws on a canvas, where CSS variables mean nothing, so the theme is read into a style.

import type { StylesheetJson } from "cytoscape";
import { BOX_HEIGHT, COLUMN_GAP } from "./layout";

export const FONT_SIZES = { name: 13, caption: 11, badge: 10 };

/** The first of these theme variables that is set. */
export function themed(...names: string[]): string {
  const style = getComputedStyle(document.documentElement);
  return names.map((name) => style.getPropertyValue(`--vscode-${name}`).trim()).find(Boolean) ?? "";
}

/** VS Code writes the theme into the root element's style. */
export function onThemeChange(listener: () => void): void {
  new MutationObserver(listener).observe(document.documentElement, { attributeFilter: ["style"] });
}

export function stylesheet(): StylesheetJson {
  const text = themed("editor-foreground");
  const paper = themed("editor-background");
  const accent = themed("textLink-foreground");
  const warning = themed("editorWarning-foreground");
  const faint = themed("contrastBorder") ? 1 : 0.4;
  return [
    {
      selector: "node",
      style: {
        shape: "round-rectangle",
        "corner-radius": "4",
        width: "data(width)",
        label: "data(text)",
        color: text,
        "font-family": themed("font-family"),
        "text-valign": "center",
        "overlay-opacity": 0,
      },
    },
    {
      selector: ".box",
      style: {
        height: BOX_HEIGHT,
        "font-size": FONT_SIZES.name,
        "text-margin-y": -6,
        "background-color": text,
        "background-opacity": 0.05,
        "border-width": 1,
        "border-color": text,
        "border-opacity": faint,
      },
    },
    { selector: ".group", style: { shape: "cut-rectangle", "background-opacity": 0.14 } },
    { selector: ".noted", style: { "border-color": accent, "border-opacity": 1 } },
    {
      selector: ".start",
      style: {
        "font-weight": "bold",
        "background-color": accent,
        "background-opacity": 0.18,
        "border-color": accent,
        "border-opacity": 1,
        "border-width": 2,
      },
    },
    { selector: ".box.stale", style: { "border-color": warning, "border-width": 2 } },
    {
      selector: ".caption",
      style: {
        height: 1,
        "font-size": FONT_SIZES.caption,
        "text-opacity": 0.8,
        "background-opacity": 0,
        events: "no",
      },
    },
    {
      selector: ".badge",
      style: {
        height: 14,
        "corner-radius": "7",
        "font-size": FONT_SIZES.badge,
        "font-weight": "bold",
        "background-color": paper,
        "border-width": 1,
        "border-color": accent,
        events: "no",
      },
    },
    {
      selector: ".badge.stale",
      style: { "corner-radius": "1", "border-color": warning, "border-width": 2 },
    },
    {
      selector: "edge",
      style: {
        width: 1.25,
        "curve-style": "round-taxi",
        "taxi-direction": "rightward",
        "taxi-turn": `${COLUMN_GAP / 2 - 4}px`,
        "taxi-radius": 6,
        "source-endpoint": "50% 0",
        "target-endpoint": "-50% 0",
        "line-color": themed("editorLineNumber-foreground"),
        "target-arrow-color": themed("editorLineNumber-foreground"),
        "arrow-scale": 0.9,
        events: "no",
      },
    },
    { selector: "edge.arrow", style: { "target-arrow-shape": "triangle" } },
    { selector: "edge.likely", style: { "line-style": "dashed", "line-dash-pattern": [3, 3] } },
  ];
}
