export function euros() {}

export function round() {}
