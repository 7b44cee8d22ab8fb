// Sorts a large fan of symbols into a few files and folders.

import type { Vertex } from "../protocol";

/** The most boxes that hang from one. Only a single file's symbols can be more. */
export const WIDEST_FAN = 10;

export interface Group {
  /** A file, or a folder with its slash. Null for the groups that were left over. */
  place: string | null;
  members: Vertex[];
}

/** Splits the fan as finely as fits, the largest parts first and tests last. */
export function groupByPlace(fan: Vertex[]): Group[] {
  let groups = split(fan).sort(byWeight);
  if (groups.length > WIDEST_FAN) {
    const leftOver = groups.slice(WIDEST_FAN - 1).flatMap(({ members }) => members);
    return [...groups.slice(0, WIDEST_FAN - 1), { place: null, members: leftOver }];
  }
  for (;;) {
    const room = WIDEST_FAN - groups.length;
    const next = groups
      .map((group) => ({ group, parts: split(group.members) }))
      .find(({ parts }) => parts.length > 1 && parts.length - 1 <= room);
    if (!next) return groups.sort(byPlace);
    groups = [...groups.filter((group) => group !== next.group), ...next.parts].sort(byWeight);
  }
}

/** The one file that holds them all, or else the deepest such folder. */
function commonPlace([first, ...rest]: Vertex[]): string {
  let place = first?.file ?? "";
  const holds = ({ file }: Vertex) =>
    file === place || ((place === "" || place.endsWith("/")) && file.startsWith(place));
  while (!rest.every(holds)) place = place.replace(/[^/]*\/?$/, "");
  return place;
}

/** By the first part of the path in which they differ. */
function split(fan: Vertex[]): Group[] {
  const shared = commonPlace(fan).length;
  const parts = new Map<string, Vertex[]>();
  for (const vertex of fan) {
    const [part = ""] = vertex.file.slice(shared).split("/");
    parts.set(part, [...(parts.get(part) ?? []), vertex]);
  }
  return [...parts.values()].map((members) => ({ place: commonPlace(members), members }));
}

function byPlace(a: Group, b: Group): number {
  return `${a.place}`.localeCompare(`${b.place}`, "en", { numeric: true });
}

function byWeight(a: Group, b: Group): number {
  const isTests = ({ members }: Group) => Number(members.every(({ test }) => test));
  return isTests(a) - isTests(b) || b.members.length - a.members.length;
}
