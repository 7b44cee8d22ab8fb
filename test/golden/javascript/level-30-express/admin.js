exports.pathPrefix = "";

function stats(request, response) {}

exports.register = function (app) {
  app.get(`${exports.pathPrefix}/stats`, stats);
};
