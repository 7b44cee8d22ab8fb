const lib = require("./lib");
const Logger = require("./lib/logger.js");
const { slug, title: heading } = require("./lib/text");
const trim = require("./lib/text").trim;

slug();
heading();
trim();
lib.slug();
new Logger().read();
require("./lib/files").read();
