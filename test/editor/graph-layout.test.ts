// The graph's grouping and layout, which need no editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allBoxes, buildBoxes, isGroup } from "../../extension/graph/page/boxes";
import { BOX_HEIGHT, layOut, type Placed } from "../../extension/graph/page/layout";
import { shortName } from "../../extension/graph/page/shortening";
import type { Vertex } from "../../extension/graph/protocol";

const SEEDS = Array.from({ length: 40 }, (_, seed) => seed + 1);

/** Up to 300 symbols in bushy fans. Odd seeds have one start, and even seeds many, as in an impact. */
function randomPicture(seed: number): Vertex[] {
  let state = seed;
  const below = (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const starts = seed % 2 ? 1 : 1 + below(40);
  const vertices: Vertex[] = [];
  for (let index = 0, total = starts + below(260); index < total; index += 1) {
    const parent = index < starts ? undefined : vertices[below(1 + below(1 + below(index)))];
    const mayTurn = parent?.parent === null && starts === 1 && below(2) === 0;
    const folders = Array.from({ length: below(3) }, () => `d${below(seed % 3 ? 3 : 30)}/`);
    vertices.push({
      id: `s${index}`,
      parent: parent?.id ?? null,
      side: mayTurn ? "dependencies" : (parent?.side ?? "dependents"),
      name: `s${index}`,
      kind: "function",
      file: `${folders.join("")}f${below(4)}.py`,
      line: 1,
      notes: [],
      likely: false,
      test: below(4) === 0,
      skipped: [],
      root: { folder: "/" },
    });
  }
  return vertices;
}

function assertNoOverlap(placed: Placed[], seed: number): void {
  const overlap = (a: Placed, b: Placed) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < BOX_HEIGHT;
  const clash = placed.find((a, index) => placed.slice(0, index).some((b) => overlap(a, b)));
  assert.equal(clash?.box.id, undefined, `seed ${seed}`);
}

test("with every group open, each symbol is drawn once, under its own parent", () => {
  for (const seed of SEEDS) {
    const vertices = randomPicture(seed);
    const top = buildBoxes(vertices);
    const ids = allBoxes(top).map(({ id }) => id);
    assert.equal(new Set(ids).size, ids.length, `seed ${seed}`);

    const placed = layOut(top, new Set(ids), () => 100);
    const symbolAbove = ({ parent }: Placed): string | null =>
      parent && isGroup(parent.box) ? symbolAbove(parent) : (parent?.box.id ?? null);
    const drawn = placed.filter(({ box }) => !isGroup(box));
    assert.deepEqual(
      drawn.map((each) => `${each.box.id} ${symbolAbove(each)}`).sort(),
      vertices.map(({ id, parent }) => `${id} ${parent}`).sort(),
    );
    assertNoOverlap(placed, seed);
  }
});

test("at first, any picture is no higher than an editor", () => {
  for (const seed of SEEDS) {
    const placed = layOut(buildBoxes(randomPicture(seed)), new Set(), () => 100);
    const heights = placed.map(({ y }) => y);
    assert(Math.max(...heights) - Math.min(...heights) <= 600, `seed ${seed}`);
    assertNoOverlap(placed, seed);
  }
});

test("a name loses its parameters, then its owners, and only then its end", () => {
  const within = (room: number) =>
    shortName("App.Till.gross(net: os.Path)", (it) => it.length, room);
  assert.deepEqual([28, 20, 14, 8, 4].map(within), [
    "App.Till.gross(net: os.Path)",
    "App.Till.gross(net:…",
    "…Till.gross(n…",
    "…gross(…",
    "…gr…",
  ]);
});
