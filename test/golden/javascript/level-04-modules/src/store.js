function save() {}
function load() {}

export default { save, load };
