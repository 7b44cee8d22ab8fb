// Cytoscape's elements for the placed boxes. A node has one label in one font, so the caption and
// the badge are nodes of their own.

import type { ElementDefinition } from "cytoscape";
import { type Box, isGroup } from "./boxes";
import type { Label } from "./labels";
import { BOX_HEIGHT, type Placed } from "./layout";
import { FONT_SIZES, themed } from "./theme";

const PADDING = 22;
const WIDEST_TEXT = 236;
/** More letters than ever fit in that width. */
const LONGEST_TEXT = 80;

const ruler = document.createElement("canvas").getContext("2d");

type Measure = (text: string) => number;

export class Typesetter {
  private readonly family = themed("font-family");

  widthOf(label: Label, box: Box): number {
    const name = this.nameFont(box)(nameOf(label, box, false));
    const widest = Math.max(name, this.font("caption")(label.caption), this.badgeWidth(label));
    return Math.ceil(Math.min(widest, WIDEST_TEXT)) + PADDING;
  }

  elementsOf(placed: Placed): ElementDefinition[] {
    const { box, label, isOpen, x, y, width } = placed;
    const node = (part: string, classes: Record<string, boolean>, data: object, at: number[]) => ({
      data: { id: `${part} ${box.id}`, ...data },
      classes: [part, ...Object.keys(classes).filter((name) => classes[name])],
      position: { x: at[0] ?? x, y: at[1] ?? y },
    });
    const marks = { noted: label.badge !== "", stale: label.isStale };
    const name = nameOf({ ...label, name: this.shortName(placed) }, box, isOpen);
    const caption = shorten(label.caption, this.font("caption"), width - PADDING);
    const badgeWidth = this.badgeWidth(label);
    const badge = node(
      "badge",
      { stale: label.isStale },
      { text: label.badge, width: badgeWidth },
      [x + (width - badgeWidth) / 2 - 6, y - BOX_HEIGHT / 2 - 2],
    );
    return [
      node(
        "box",
        { ...marks, group: isGroup(box), start: isStart(box) },
        { text: name, width, placed },
        [x, y],
      ),
      node("caption", {}, { text: caption, width: 1 }, [x, y + 9]),
      ...(label.badge ? [badge] : []),
      ...edgeTo(placed),
    ];
  }

  private shortName({ box, label, width }: Placed): string {
    const measure = (name: string) => this.nameFont(box)(nameOf({ ...label, name }, box, false));
    return shorten(label.name, measure, width - PADDING);
  }

  private badgeWidth({ badge }: Label): number {
    return this.font("badge", "bold")(badge) + 12;
  }

  private nameFont(box: Box): Measure {
    return this.font("name", isStart(box) ? "bold" : "normal");
  }

  private font(size: keyof typeof FONT_SIZES, weight = "normal"): Measure {
    return (text) => {
      if (!ruler) return WIDEST_TEXT;
      ruler.font = `${weight} ${FONT_SIZES[size]}px ${this.family}`;
      return ruler.measureText(text).width;
    };
  }
}

function isStart(box: Box): boolean {
  return (isGroup(box) ? box.members[0] : box.vertex)?.parent === null;
}

function nameOf({ name }: Label, box: Box, isOpen: boolean): string {
  return isGroup(box) ? `${isOpen ? "−" : "+"}  ${name}` : name;
}

/** The end of a path or a name says the most, so its folders or its owner give way first. */
function shorten(text: string, measure: Measure, room: number): string {
  const fits = (candidate: string) => measure(candidate) <= room;
  if (fits(text)) return text;
  const cut = (head: string, tail: string) => {
    const letters = [...head].slice(0, LONGEST_TEXT);
    return letters.map((_, dropped) => `${letters.slice(0, -dropped - 1).join("")}…${tail}`);
  };
  const marks = /^.* · /.exec(text)?.[0] ?? "";
  const dot = text.lastIndexOf(".");
  const shorter = text.includes("/")
    ? [...text.matchAll(/\/(?=.)/g)].map(({ index }) => `${marks}…${text.slice(index)}`)
    : cut(text.slice(0, Math.max(dot, 0)), text.slice(dot));
  return shorter.find(fits) ?? cut(shorter.at(-1) ?? text, "").find(fits) ?? "…";
}

/** It runs from the user to what is used. A line that only passes through a group has no arrow. */
function edgeTo(placed: Placed): ElementDefinition[] {
  const { parent, label, box } = placed;
  if (!parent) return [];
  const [from, to] = box.side === "dependents" ? [placed, parent] : [parent, placed];
  const passesThrough = isGroup(to.box) && to.isOpen;
  return [
    {
      data: { id: `edge ${box.id}`, source: `box ${from.box.id}`, target: `box ${to.box.id}` },
      classes: [...(passesThrough ? [] : ["arrow"]), ...(label.isLikely ? ["likely"] : [])],
    },
  ];
}
