module.exports = require("./files");
