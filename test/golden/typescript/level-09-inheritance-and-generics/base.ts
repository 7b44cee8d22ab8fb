export interface Keyed {
  key(): string;
}

export interface Entity extends Keyed {
  save(): void;
}

export abstract class Model implements Entity {
  abstract key(): string;

  save() {
    this.key();
  }

  static table() {}
}

export class Repository<T extends Keyed> {
  constructor(protected item: T) {}

  first(): T {
    this.item.key();
    return this.item;
  }
}

export function build<T>(kind: new () => T): T {
  return new kind();
}
