// What lies over the canvas: a button for each box, which the keyboard and screen readers can reach,
// and the card with a box's details.

import { isGroup } from "./boxes";
import { byId, textElement } from "./dom";
import type { Placed } from "./layout";
import type { Viewport } from "./viewport";

const CARD_GAP = 6;

export class Overlay {
  private readonly layer = byId("handles");
  private readonly card = byId("card");
  private handles = new Map<Placed, HTMLButtonElement>();

  constructor(
    private readonly viewport: Viewport,
    private readonly activate: (placed: Placed) => void,
  ) {}

  cover(boxes: Placed[]): void {
    const focused = [...this.handles].find(([, handle]) => handle === document.activeElement)?.[0];
    this.handles = new Map(boxes.map((placed) => [placed, this.handleFor(placed)]));
    this.layer.replaceChildren(...this.handles.values());
    this.reposition();
    const same = boxes.find(({ box }) => box.id === focused?.box.id);
    if (same && document.hasFocus()) this.handles.get(same)?.focus();
  }

  reposition(): void {
    this.hideCard();
    for (const [placed, { style }] of this.handles) {
      for (const [side, pixels] of Object.entries(this.viewport.frameOf(placed))) {
        style.setProperty(side, `${pixels}px`);
      }
    }
  }

  showCard(placed: Placed): void {
    const { name, facts, notes } = placed.label;
    this.card.replaceChildren(
      textElement("strong", name),
      ...facts.map((fact) => textElement("div", fact, "fact")),
      ...notes.flatMap(({ heading, text }) => [
        textElement("div", heading, "fact note"),
        textElement("div", text),
      ]),
    );
    this.card.hidden = false;
    this.card.style.left = "0";
    const box = this.viewport.frameOf(placed);
    const { offsetWidth, offsetHeight } = this.card;
    const below = box.top + box.height + CARD_GAP;
    const fitsBelow = below + offsetHeight <= this.layer.clientHeight;
    const left = Math.min(box.left, this.layer.clientWidth - offsetWidth - CARD_GAP);
    this.card.style.left = `${Math.max(CARD_GAP, left)}px`;
    this.card.style.top = `${Math.max(0, fitsBelow ? below : box.top - offsetHeight - CARD_GAP)}px`;
  }

  hideCard(): void {
    this.card.hidden = true;
  }

  private handleFor(placed: Placed): HTMLButtonElement {
    const { box, label, parent, isOpen } = placed;
    const isIndirect = !isGroup(box) && box.vertex.skipped.length > 0;
    const [active, passive] = isIndirect ? ["reaches", "reached by"] : ["uses", "used by"];
    const verb = box.side === "dependents" ? active : passive;
    const link = parent && `${isGroup(parent.box) ? "in" : verb} ${parent.label.name}`;
    const words = [label.name, label.caption, label.badge, link];
    const handle = textElement("button", words.filter(Boolean).join(", "));
    if (isGroup(box)) handle.ariaExpanded = `${isOpen}`;
    handle.onclick = () => this.activate(placed);
    handle.onblur = () => this.hideCard();
    handle.onfocus = () => {
      this.viewport.reveal([placed]);
      this.showCard(placed);
    };
    handle.onkeydown = (event) => this.onKey(placed, event);
    return handle;
  }

  /** The arrow keys go to the nearest box in their direction. */
  private onKey(from: Placed, event: KeyboardEvent): void {
    const isNext: Record<string, (to: Placed) => boolean> = {
      ArrowLeft: (to) => to.column === from.column - 1,
      ArrowRight: (to) => to.column === from.column + 1,
      ArrowUp: (to) => to.column === from.column && to.y < from.y,
      ArrowDown: (to) => to.column === from.column && to.y > from.y,
    };
    if (event.key === "Escape") this.hideCard();
    const test = isNext[event.key];
    if (!test) return;
    event.preventDefault();
    const distance = ([to]: [Placed, unknown]) => Math.abs(to.y - from.y);
    const candidates = [...this.handles].filter(([to]) => test(to));
    candidates.sort((a, b) => distance(a) - distance(b))[0]?.[1].focus();
  }
}
