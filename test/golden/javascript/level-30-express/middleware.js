exports.log = function (request, response, next) {};
exports.signedIn = function (request, response, next) {};
exports.onError = function (error, request, response, next) {};
