// How notes and symbols are named on screen.

import type { NoteKind, Status } from "./engine/api";

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Joins the parts that are there. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function sentences(...parts: string[]): string {
  return parts.map((part) => (/[.?!]$/.test(part) ? part : `${part}.`)).join(" ");
}

/** "2 thoughts · 1 constraint · 1 stale" */
export function tally(notes: { kind: NoteKind; status: Status }[]): string {
  const kinds = occurrences(notes.map((note) => note.kind));
  const statuses = occurrences(notes.map((note) => note.status).filter((s) => s !== "valid"));
  return dotted(
    ...kinds.map(([kind, number]) => count(number, kind)),
    ...statuses.map(([status, number]) => `${number} ${status}`),
  );
}

/** "thought", or "stale thought" */
export function kindAndStatus({ kind, status }: { kind: NoteKind; status: Status }): string {
  if (status === "unknown") return `${kind}, status unknown`;
  return status === "valid" ? kind : `${status} ${kind}`;
}

/** One line that stands for a note in a list. */
export function headline(note: { text: string; title?: string | null }): string {
  const line = (note.title ?? note.text).replace(/\s+/g, " ").trim();
  return line.length > 160 ? `${line.slice(0, 160)}…` : line;
}

/** `method:Cart.total` is shown as `Cart.total`. */
export function symbolName(symbol: string): string {
  return symbol.slice(symbol.indexOf(":") + 1);
}

export function fileAndLine(file: string, line: number | null): string {
  return line === null ? file : `${file}:${line}`;
}

/** Keeps the nearest folder, which is what tells one `main.go` or `index.ts` from another. */
export function shortFileAndLine(file: string, line: number): string {
  return fileAndLine(file.split("/").slice(-2).join("/"), line);
}

/** The shortest name for where a note or an anchor is. */
export function placeName(place: { file: string | null; symbol: string | null }): string {
  return place.symbol ? symbolName(place.symbol) : (place.file ?? "the workspace");
}

function occurrences<T>(values: T[]): [T, number][] {
  return [...new Set(values)].map((value) => [value, values.filter((v) => v === value).length]);
}
