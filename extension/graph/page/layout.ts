// A layered layout for a tree that grows both ways. Unlike a general one, it never reorders rows,
// so the picture stays recognisable when a group opens.

import type { Side } from "../protocol";
import { type Box, isGroup } from "./boxes";
import { type Label, labelOf } from "./labels";

export const BOX_HEIGHT = 38;
export const COLUMN_GAP = 44;
const ROW_HEIGHT = 50;

export interface Placed {
  box: Box;
  label: Label;
  isOpen: boolean;
  parent?: Placed;
  /** 0 for the top boxes, and negative for dependents. */
  column: number;
  /** Of the centre. */
  x: number;
  y: number;
  width: number;
}

/** A box and all that hangs from it on one side, with the box at height 0. */
interface Subtree {
  box: Box;
  fan: Stack;
  /** The highest and lowest box in each column, outwards from its own. */
  outline: Span[];
}

interface Stack {
  subtrees: (Subtree & { offset: number })[];
  outline: Span[];
}

interface Span {
  top: number;
  bottom: number;
}

/** Places the boxes that no closed group hides, in reading order. */
export function layOut(
  top: Box[],
  openGroups: Set<string>,
  widthOf: (label: Label, box: Box) => number,
): Placed[] {
  const isOpen = (box: Box) => !isGroup(box) || openGroups.has(box.id);
  const fanOf = (box: Box, side: Side): Stack =>
    stack(box.children.filter((child) => isOpen(box) && child.side === side).map(subtree));
  const subtree = (box: Box): Subtree => {
    const fan = fanOf(box, box.side);
    return { box, fan, outline: [{ top: 0, bottom: 0 }, ...fan.outline] };
  };

  const placed: Placed[] = [];
  const place = ({ subtrees }: Stack, column: number, parent?: Placed) => {
    for (const { box, fan, offset } of subtrees) {
      const label = labelOf(box, isOpen(box));
      const frame = { x: 0, y: (parent?.y ?? 0) + offset, width: widthOf(label, box) };
      const each = { box, label, isOpen: isOpen(box), parent, column, ...frame };
      placed.push(each);
      place(fan, column > 0 ? column + 1 : column - 1, each);
      if (column === 0) place(fanOf(box, "dependencies"), 1, each);
    }
  };
  place(stack(top.map(subtree)), 0);
  alignColumns(placed);
  return placed;
}

/** Puts each subtree as close under the others as their outlines allow, and centres them on 0. */
function stack(subtrees: Subtree[]): Stack {
  const outline: Span[] = [];
  const stacked = subtrees.map((subtree) => {
    const clearances = subtree.outline.map(({ top }, column) => {
      const above = outline[column];
      return above ? above.bottom + ROW_HEIGHT - top : 0;
    });
    const offset = Math.max(...clearances);
    for (const [column, { top, bottom }] of subtree.outline.entries()) {
      outline[column] = { top: outline[column]?.top ?? top + offset, bottom: bottom + offset };
    }
    return { ...subtree, offset };
  });
  const middle = (outline[0]?.bottom ?? 0) / 2;
  return {
    subtrees: stacked.map((subtree) => ({ ...subtree, offset: subtree.offset - middle })),
    outline: outline.map(({ top, bottom }) => ({ top: top - middle, bottom: bottom - middle })),
  };
}

function alignColumns(placed: Placed[]): void {
  const columns = [...new Set(placed.map(({ column }) => column))].sort((a, b) => a - b);
  let left = 0;
  for (const column of columns) {
    const boxes = placed.filter((each) => each.column === column);
    const width = Math.max(...boxes.map((each) => each.width));
    for (const each of boxes) Object.assign(each, { x: left + width / 2, width });
    left += width + COLUMN_GAP;
  }
}
