export function useCart() {}

function hidden() {}
