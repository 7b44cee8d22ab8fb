export * from "./files";
export * as net from "./net";
export { default as Parser, read as readToken } from "./parser";
export type { Options } from "./net";
export { default } from "./net";

export function close() {}
