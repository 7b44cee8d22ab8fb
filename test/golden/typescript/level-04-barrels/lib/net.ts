export interface Options {}

export function read() {}
export default function open(options: Options) {}
