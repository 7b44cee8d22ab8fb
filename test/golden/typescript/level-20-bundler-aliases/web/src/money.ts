export function euros() {}
