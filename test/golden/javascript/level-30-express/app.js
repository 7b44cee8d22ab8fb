const express = require("express");
const admin = require("./admin");
const { log, onError } = require("./middleware");

const app = express();
app.set("title", "Books");
app.get("title");
app.use(log);
app.use("/api", require("./routes"));
admin.pathPrefix = "/staff";
admin.register(app);
app.use(onError);

module.exports = app;
