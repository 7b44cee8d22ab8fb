const express = require("express");
const books = require("./books");
const users = require("./users");

const router = express.Router();
const table = [
  { path: "/books", route: books },
  { path: "/users", route: users },
];
table.forEach((each) => router.use(each.path, each.route));

module.exports = router;
