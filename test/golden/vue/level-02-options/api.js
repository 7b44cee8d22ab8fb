export function save() {}

export function euros() {}
