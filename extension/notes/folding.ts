// Leaves the long unchanged stretches out of both sides of a change.

import type { CodeChange, Excerpt } from "../engine/api";

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;

/** Any fewer take hardly more room than saying so. */
const FEWEST_FOLDED = 4;

/** The first line stays, as do the lines that the patch gives around each change. */
export function folded(change: CodeChange): CodeChange {
  const hunks = [...change.patch.matchAll(HUNK)];
  if (!change.before || !change.after || hunks.length === 0) return change;
  const spans = (group: number) =>
    hunks.map(
      (hunk): Span => ({ start: Number(hunk[group]) - 1, size: Number(hunk[group + 1] ?? 1) }),
    );
  return {
    ...change,
    before: keeping(change.before, spans(1)),
    after: keeping(change.after, spans(3)),
  };
}

/** Of lines, from 0. */
interface Span {
  start: number;
  size: number;
}

function keeping({ text, origin }: Excerpt, spans: Span[]): Excerpt {
  const lines = text.split(/(?<=\n)/);
  const kept = lines.slice(0, 1);
  let next = 1;
  for (const { start, size } of [...spans, { start: lines.length, size: 0 }]) {
    if (start - next >= FEWEST_FOLDED) {
      kept.push(`⋯ ${start - next} unchanged lines\n`);
      next = start;
    }
    kept.push(lines.slice(next, start + size).join(""));
    next = start + size;
  }
  return { origin, text: kept.join("") };
}
