import cytoscape, { type EventObjectNode } from "cytoscape";
import type { Vertex } from "../protocol";
import { allBoxes, type Box, buildBoxes, isGroup } from "./boxes";
import { byId } from "./dom";
import { Typesetter } from "./elements";
import { layOut, type Placed } from "./layout";
import { Overlay } from "./overlay";
import { onThemeChange, stylesheet } from "./theme";
import { Viewport } from "./viewport";

/** The drawn graph, and which of its groups are open. */
export class Diagram {
  private readonly canvas = byId("canvas");
  private readonly unfold = byId("unfold");
  private readonly cy = cytoscape({
    container: this.canvas,
    style: stylesheet(),
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    userZoomingEnabled: false,
    minZoom: 0.02,
    maxZoom: 3,
  });
  readonly viewport = new Viewport(this.cy);
  private readonly overlay = new Overlay(this.viewport, (placed) => this.activate(placed));

  private top: Box[] = [];
  private placed: Placed[] = [];
  private openGroups = new Set<string>();
  /** The box that stays in sight when the editor is resized, as it is when code opens beside it. */
  private lastUsed: string | undefined;

  constructor(private readonly openSymbol: (vertex: Vertex) => void) {
    const onBox = (event: string, listener: (placed: Placed) => void) =>
      this.cy.on(event, ".box", ({ target }: EventObjectNode) => listener(target.data("placed")));
    onBox("tap", (placed) => this.activate(placed));
    onBox("mouseover", (placed) => this.pointAt(placed));
    onBox("mouseout", () => this.pointAt(undefined));
    this.canvas.addEventListener("mouseleave", () => this.pointAt(undefined));
    this.canvas.addEventListener("wheel", (event) => this.viewport.onWheel(event));
    this.cy.on("viewport", () => this.overlay.reposition());
    this.unfold.onclick = () => this.toggleAll();
    onThemeChange(() => this.cy.style(stylesheet()));
    new ResizeObserver(() => this.onResize()).observe(this.canvas);
  }

  /** Starts afresh, with the groups closed. */
  show(vertices: Vertex[]): void {
    this.top = buildBoxes(vertices);
    // A lone group would be a picture of one box.
    const [first, second] = this.top;
    this.openGroups = new Set(first && !second ? [first.id] : []);
    this.lastUsed = undefined;
    this.render();
    this.frame();
  }

  /** Keeps the open groups, the zoom and the place. */
  update(vertices: Vertex[]): void {
    const anchor = this.find(this.lastUsed) ?? this.placed[0];
    this.top = buildBoxes(vertices);
    this.render();
    const now = this.find(anchor?.box.id);
    if (anchor && now) this.viewport.keepInPlace(anchor, now);
    else this.frame();
  }

  private activate(placed: Placed): void {
    const { box } = placed;
    this.lastUsed = box.id;
    if (!isGroup(box)) {
      this.openSymbol(box.vertex);
      return;
    }
    if (!this.openGroups.delete(box.id)) this.openGroups.add(box.id);
    this.render();
    const now = this.find(box.id) ?? placed;
    this.viewport.keepInPlace(placed, now);
    this.viewport.reveal([now, ...this.placed.filter(({ parent }) => parent === now)]);
  }

  private toggleAll(): void {
    const groups = this.isAllOpen() ? [] : allBoxes(this.top).filter(isGroup);
    this.openGroups = new Set(groups.map(({ id }) => id));
    this.render();
    this.frame();
  }

  private render(): void {
    const typesetter = new Typesetter();
    this.placed = layOut(this.top, this.openGroups, (label, box) => typesetter.widthOf(label, box));
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.cy.add(this.placed.flatMap((placed) => typesetter.elementsOf(placed)));
    });
    this.overlay.cover(this.placed);
    this.unfold.hidden = !this.placed.some(({ box }) => isGroup(box));
    this.unfold.textContent = this.isAllOpen() ? "Close Groups" : "Open Groups";
  }

  private frame(): void {
    this.cy.resize();
    const nearest = (distance: number) =>
      this.placed.filter(({ column }) => Math.abs(column) === distance);
    this.viewport.start([...nearest(0), ...nearest(1)]);
  }

  private onResize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const isSame = clientWidth === this.cy.width() && clientHeight === this.cy.height();
    // A hidden tab has no size.
    if (clientWidth === 0 || isSame) return;
    this.cy.resize();
    const used = this.find(this.lastUsed);
    if (used) this.viewport.start([used, ...(used.parent ? [used.parent] : [])]);
    else this.frame();
  }

  private pointAt(placed: Placed | undefined): void {
    this.canvas.classList.toggle("pointing", placed !== undefined);
    if (placed) this.overlay.showCard(placed);
    else this.overlay.hideCard();
  }

  private isAllOpen(): boolean {
    return this.placed.every(({ isOpen }) => isOpen);
  }

  private find(id: string | undefined): Placed | undefined {
    return this.placed.find(({ box }) => box.id === id);
  }
}
