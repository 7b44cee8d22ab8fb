// The tree of boxes that stands for a picture: symbols, and groups of them that open and close.

import type { Side, Vertex } from "../protocol";
import { type Group, groupByPlace, WIDEST_FAN } from "./grouping";

/** About what an editor's height holds. Further fans start as closed groups. */
const ROWS_AT_FIRST = 13;

export type Box = SymbolBox | GroupBox;

interface Branch {
  id: string;
  side: Side;
  children: Box[];
}

export interface SymbolBox extends Branch {
  vertex: Vertex;
}

export interface GroupBox extends Branch, Group {}

export function isGroup(box: Box): box is GroupBox {
  return "members" in box;
}

/** Returns the top boxes. */
export function buildBoxes(vertices: Vertex[]): Box[] {
  const fans = new Map<string, Vertex[]>();
  for (const vertex of vertices) {
    const key = `${vertex.side} of ${vertex.parent}`;
    fans.set(key, [...(fans.get(key) ?? []), vertex]);
  }

  const fanOf = (parent: string | null, side: Side) =>
    arrange(`${side} of ${parent}`, side, fans.get(`${side} of ${parent}`) ?? []);

  const symbolBox = (vertex: Vertex): SymbolBox => ({
    id: vertex.id,
    side: vertex.side,
    vertex,
    children: [...fanOf(vertex.id, "dependents"), ...fanOf(vertex.id, "dependencies")],
  });

  const arrange = (parentId: string, side: Side, fan: Vertex[]): Box[] => {
    if (fan.length <= WIDEST_FAN) return fan.map(symbolBox);
    return groupByPlace(fan).flatMap(({ place, members }): Box[] => {
      if (members.length === 1) return members.map(symbolBox);
      const id = `${parentId} in ${place}`;
      const isOneFile = members.every(({ file }) => file === place);
      const children = isOneFile ? members.map(symbolBox) : arrange(id, side, members);
      return [{ id, side, place, members, children }];
    });
  };

  const top = fanOf(null, "dependents");
  foldToFit(top, "dependents");
  foldToFit(top, "dependencies");
  return top;
}

/** Every box in these and under them, each before its children. */
export function allBoxes(boxes: Box[]): Box[] {
  return boxes.flatMap((box) => [box, ...allBoxes(box.children)]);
}

/** Goes outwards from the top, and folds each fan that no longer fits into a group. */
function foldToFit(top: Box[], side: Side): void {
  let rows = top.length;
  const queue = [...top];
  for (const box of queue) {
    if (isGroup(box)) continue;
    const fan = box.children.filter((child) => child.side === side);
    if (fan.length <= 1 || rows + fan.length - 1 <= ROWS_AT_FIRST) {
      rows += Math.max(fan.length - 1, 0);
      queue.push(...fan);
      continue;
    }
    const members = fan.flatMap((child) => (isGroup(child) ? child.members : [child.vertex]));
    const fold = { id: `${side} of ${box.id}`, side, place: null, members, children: fan };
    box.children = [...box.children.filter((child) => child.side !== side), fold];
  }
}
