export const SIDES = 4;
export let created = 0,
  dropped = 0;

export type Metres = number;

export const enum Colour {
  Red,
}

export interface Shape {
  label: string;
  area(): number;
}

export abstract class Square {
  side = 1;
  onResize = () => {};

  constructor(readonly label: string) {}

  get size() {
    return this.side;
  }

  set size(value) {
    this.side = value;
  }

  abstract area(): number;

  static async *all() {}

  #reset() {}
}

export namespace Geometry {
  export const TURN = 360;
  export function area() {}
}

export function scale(value: number): number;
export function scale(value: string): string;
export function scale(value: unknown) {
  const factor = 2;
  const area = () => factor;
  function round() {}
  return value;
}

export const area = async <T>(shape: T) => shape;

declare function measure(): void;
