import { fetch, type Plugin, Row, Table } from "./model";

type Handler<T = Row> = (value: T) => void;
type Context = { table: Table; rows: { [id: string]: Row } };

export const onRow: Handler = (row) => row.save();

export const plugin: Plugin = {
  apply(table) {
    table.save();
  },
};

export async function merged() {
  const table = Table.empty();
  table.first().save();
  for (const row of table) row.save();
  for await (const row of table.stream()) row.save();
}

export function operators(context: Partial<Context>, picked: Pick<Context, "rows">, Kind: typeof Row) {
  context.table?.save();
  picked.rows.a.save();
  new Kind().save();
  const copy = { ...picked, table: new Table() };
  copy.rows.a.save();
  copy.table.save();
}

export function overloads() {
  fetch(1).save();
  fetch("users").save();
}
