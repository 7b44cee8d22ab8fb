function slug() {}
function titleCase() {}

module.exports = { slug, title: titleCase, trim() {} };
