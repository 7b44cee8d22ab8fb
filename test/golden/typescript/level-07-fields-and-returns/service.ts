import { Connection, Cursor, pool } from "./db";

interface Context {
  db: Connection;
  open: () => Cursor;
}

export class Service {
  #spare = pool.take();
  private last?: Cursor;

  constructor(private readonly db: Connection) {}

  close = () => {
    this.db.cursor.where().close();
    this.#spare.close();
    this.last?.close();
    (this.last ?? new Cursor()).close();
  };
}

export async function main({ db, open }: Context, rest: Context["db"]) {
  db.close();
  open().close();
  rest.close();
  Connection.close();
  const { cursor } = await Connection.open();
  cursor.close();
  new Service(db).close();
  pool.close();
}

export function finish(this: Cursor, taken: ReturnType<typeof pool.take>) {
  this.close();
  taken.close();
}
