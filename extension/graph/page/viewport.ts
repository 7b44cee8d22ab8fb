import type { Core } from "cytoscape";
import { BOX_HEIGHT, type Placed } from "./layout";

const MARGIN = 24;
/** A picture that would need less to fit is scrolled instead. */
const LEGIBLE_ZOOM = 0.8;
const NATURAL_ZOOM = 1.15;
/** Browsers refuse a canvas with a side much longer than this. */
const LONGEST_IMAGE_SIDE = 16_000;

/** Which part of the graph shows, and how large. */
export class Viewport {
  constructor(private readonly cy: Core) {}

  /** The wheel scrolls, as in the editor. With Ctrl, or as a pinch, it zooms. */
  onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX, deltaY, offsetX, offsetY } = event;
    if (event.ctrlKey || event.metaKey) {
      this.zoomBy(2 ** (-Math.max(-50, Math.min(50, deltaY)) / 150), { x: offsetX, y: offsetY });
    } else if (event.shiftKey) {
      this.cy.panBy({ x: -(deltaX || deltaY), y: 0 });
    } else {
      this.cy.panBy({ x: -deltaX, y: -deltaY });
    }
  }

  zoomBy(factor: number, around = { x: this.cy.width() / 2, y: this.cy.height() / 2 }): void {
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: around });
  }

  fit(smallestZoom = 0): void {
    this.cy.fit(undefined, MARGIN);
    this.cy.zoom(Math.max(smallestZoom, Math.min(this.cy.zoom(), NATURAL_ZOOM)));
    this.cy.center();
  }

  /** Shows as much as is legible, and always these boxes. */
  start(essential: Placed[]): void {
    this.fit(LEGIBLE_ZOOM);
    this.reveal(essential);
  }

  /** Scrolls no further than needed. Where they do not all fit, the first box wins. */
  reveal(boxes: Placed[]): void {
    for (const placed of boxes.toReversed()) {
      const { left, top, width, height } = this.frameOf(placed);
      this.cy.panBy({
        x: shiftInto(left, width, this.cy.width()),
        y: shiftInto(top, height, this.cy.height()),
      });
    }
  }

  /** After a new layout, puts a box back where it was on the screen. */
  keepInPlace(before: Placed, after: Placed): void {
    const zoom = this.cy.zoom();
    this.cy.panBy({ x: (before.x - after.x) * zoom, y: (before.y - after.y) * zoom });
  }

  /** In pixels of the canvas. */
  frameOf({ x, y, width }: Placed): { left: number; top: number; width: number; height: number } {
    const [zoom, pan] = [this.cy.zoom(), this.cy.pan()];
    return {
      left: (x - width / 2) * zoom + pan.x,
      top: (y - BOX_HEIGHT / 2) * zoom + pan.y,
      width: width * zoom,
      height: BOX_HEIGHT * zoom,
    };
  }

  /** The whole graph as a PNG in base64, whatever part of it shows. */
  image(background: string): string {
    const { x1, y1, w, h } = this.cy.elements().boundingBox();
    // Cytoscape crops to the elements, so an invisible one makes the margin.
    const margin = this.cy.add({
      data: { text: "", width: w + 2 * MARGIN },
      position: { x: x1 + w / 2, y: y1 + h / 2 },
    });
    margin.style({ height: h + 2 * MARGIN, "background-opacity": 0 });
    const scale = Math.min(2, LONGEST_IMAGE_SIDE / (Math.max(w, h) + 2 * MARGIN));
    const image = this.cy.png({ output: "base64", full: true, bg: background, scale });
    margin.remove();
    return image;
  }
}

function shiftInto(start: number, length: number, room: number): number {
  if (start < MARGIN) return MARGIN - start;
  return Math.min(0, room - MARGIN - start - length);
}
