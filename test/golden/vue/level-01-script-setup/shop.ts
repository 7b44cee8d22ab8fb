export function euros(cents: number): string {
  return (cents / 100).toFixed(2);
}

export class Line {
  total(): number {
    return 1;
  }
}

export class Invoice {
  total(): number {
    return 2;
  }
}

export function load(): Line[] {
  return [];
}
