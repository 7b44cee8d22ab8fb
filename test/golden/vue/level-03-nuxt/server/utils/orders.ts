export function findOrder() {}
