export class Cursor {
  where(): this {
    return this;
  }
  close() {}
}

export class Connection {
  static async open() {
    return new Connection();
  }
  static close() {}
  get cursor() {
    return new Cursor();
  }
  close() {}
}

export const pool = {
  take: () => new Connection(),
  close() {
    this.take().close();
  },
};
