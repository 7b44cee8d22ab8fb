// The words on a box. Whatever a colour shows is said in words too.

import type { NoteSummary } from "../../engine/api";
import {
  count,
  dotted,
  fileAndLine,
  headline,
  kindAndStatus,
  shortFileAndLine,
} from "../../wording";
import { allBoxes, type Box, type GroupBox, isGroup, type SymbolBox } from "./boxes";

const NOTES_ON_A_CARD = 4;

export interface Label {
  name: string;
  caption: string;
  /** Such as "2 notes · 1 stale". Empty without notes. */
  badge: string;
  isStale: boolean;
  isLikely: boolean;
  /** For the card that shows while the box is pointed at. */
  facts: string[];
  notes: { heading: string; text: string }[];
}

export function labelOf(box: Box, isOpen: boolean): Label {
  return isGroup(box) ? groupLabel(box, isOpen) : symbolLabel(box);
}

function symbolLabel({ vertex }: SymbolBox): Label {
  const { name, kind, file, line, change, likely, test, reason, skipped, notes, root } = vertex;
  return {
    name,
    caption: dotted(
      root.name,
      change,
      likely && "likely",
      skipped.length > 0 && "indirect",
      test && "test",
      shortFileAndLine(file, line),
    ),
    isLikely: likely,
    facts: [
      `${kind} in ${fileAndLine(file, line)}`,
      ...(skipped.length > 0 ? [`Reached by way of ${skipped.join(" → ")}`] : []),
      ...(likely ? ["Likely: scopes, imports and types do not prove this"] : []),
      ...(reason ? [`Not proven to reach the change: ${reason}`] : []),
    ],
    ...noteMarks(notes),
  };
}

/** A closed group shows the notes of all that it hides. */
function groupLabel({ place, members, children }: GroupBox, isOpen: boolean): Label {
  const inside = allBoxes(children).flatMap((box) => (isGroup(box) ? [] : [box.vertex]));
  const beyond = inside.length - members.length;
  const files = new Set(members.map(({ file }) => file));
  const name = place ?? (files.size === 1 ? [...files].join("") : count(files.size, "file"));
  const isLikely = members.every(({ likely }) => likely);
  return {
    name,
    caption: dotted(
      count(members.length, "symbol"),
      !isOpen && beyond > 0 && `${beyond} beyond`,
      isLikely && "likely",
    ),
    isLikely,
    facts: [`Click to ${isOpen ? "close" : "open"} this group`],
    ...noteMarks(isOpen ? [] : inside.flatMap(({ notes }) => notes)),
  };
}

function noteMarks(anchored: NoteSummary[]): Pick<Label, "badge" | "isStale" | "notes"> {
  const stale = new Set(anchored.filter(({ status }) => status === "stale").map(({ id }) => id));
  const notes = [...new Map(anchored.map((note) => [note.id, note])).values()];
  const unlisted = notes.length - NOTES_ON_A_CARD;
  return {
    badge: dotted(
      notes.length > 0 && count(notes.length, "note"),
      stale.size > 0 && `${stale.size} stale`,
    ),
    isStale: stale.size > 0,
    notes: [
      ...notes
        .slice(0, NOTES_ON_A_CARD)
        .map((note) => ({ heading: kindAndStatus(note), text: headline(note) })),
      ...(unlisted > 0 ? [{ heading: `and ${unlisted} more`, text: "" }] : []),
    ],
  };
}
