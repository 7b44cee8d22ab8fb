// Cytoscape's elements for the placed boxes. A node has one label in one font, so the caption and
// the badge are nodes of their own.

import type { ElementDefinition } from "cytoscape";
import { type Box, isGroup } from "./boxes";
import type { Label } from "./labels";
import { BOX_HEIGHT, type Placed } from "./layout";
import { type Measure, shortName, shortPath } from "./shortening";
import { FONT_SIZES, themed } from "./theme";

const PADDING = 22;
/** Enough for some fifty letters, so that few names are shortened at all. */
const WIDEST_NAME = 360;
const WIDEST_CAPTION = 280;

const ruler = document.createElement("canvas").getContext("2d");

export class Typesetter {
  private readonly family = themed("font-family");

  widthOf(label: Label, box: Box): number {
    const name = this.nameFont(box)(nameOf(label, box, false));
    const caption = this.font("caption")(label.caption);
    const widths = [Math.min(name, WIDEST_NAME), Math.min(caption, WIDEST_CAPTION)];
    return Math.ceil(Math.max(...widths, this.badgeWidth(label))) + PADDING;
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
    const caption = shortPath(label.caption, this.font("caption"), width - PADDING);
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
    return (isGroup(box) ? shortPath : shortName)(label.name, measure, width - PADDING);
  }

  private badgeWidth({ badge }: Label): number {
    return this.font("badge", "bold")(badge) + 12;
  }

  private nameFont(box: Box): Measure {
    return this.font("name", isStart(box) ? "bold" : "normal");
  }

  private font(size: keyof typeof FONT_SIZES, weight = "normal"): Measure {
    return (text) => {
      if (!ruler) return WIDEST_CAPTION;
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
