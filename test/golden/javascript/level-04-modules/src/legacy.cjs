exports.save = function () {};
