export * from "./index";

export function read() {}
export function close() {}
export default function open() {}

function write() {}
