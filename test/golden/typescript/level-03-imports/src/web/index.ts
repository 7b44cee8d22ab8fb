export function slug() {}

function mountAll() {}

export { mountAll as mount };
