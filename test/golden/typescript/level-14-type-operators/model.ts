export class Row {
  save() {}
}

export class Table {
  save() {}

  *[Symbol.iterator](): Iterator<Row> {
    yield new Row();
  }

  async *stream(): AsyncGenerator<Row> {}
}

export interface Table {
  first(): Row;
}

export namespace Table {
  export function empty() {
    return new Table();
  }
}

export function fetch(key: number): Row;
export function fetch(key: string): Table;
export function fetch(key: unknown): Row | Table {
  return new Row();
}

export interface Plugin {
  apply(table: Table): void;
}
