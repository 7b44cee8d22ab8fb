export const LIMIT = 3;

export enum Role {
  Admin,
}

export const User = { table: "users" };
export type User = { role: Role };

export function sealed(target: unknown) {}

export function route(path: string) {
  return (method: unknown, context: unknown) => {};
}

export function sql(parts: TemplateStringsArray, ...values: unknown[]) {}

export function compare() {
  return 0;
}

export namespace Api {
  export interface Reply {}
  export function compare() {}
}
