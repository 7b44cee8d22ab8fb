export const SIDES = 4;
export const { width, height: tall } = { width: 1, height: 2 };
var created = 0;

export function* corners() {
  const local = 1;
  const next = () => local;
}

export const area = function () {};

export const Circle = class {
  area() {}
};

export class Square {
  static unit = 1;
  onResize = () => {};

  constructor() {}

  get area() {
    return 1;
  }

  #reset() {}
}

export const units = {
  area() {},
  length: () => {},
  name: "metric",
};
