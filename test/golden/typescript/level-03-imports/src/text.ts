export function slug() {}
export function join() {}
export default function format() {}
