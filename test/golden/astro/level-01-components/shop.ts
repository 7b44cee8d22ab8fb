export class Line {
  total() {}
}

export class Invoice {
  total() {}
}

export function load(): Line[] {
  return [];
}

export function track() {}
