exports.serve = function () {};
