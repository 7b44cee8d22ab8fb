export function reset() {}
