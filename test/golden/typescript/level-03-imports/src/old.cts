import legacy = require("./legacy.cjs");

legacy();
