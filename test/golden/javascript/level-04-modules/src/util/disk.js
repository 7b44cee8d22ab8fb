export function save() {}

const load = () => {};

export { load as default };
