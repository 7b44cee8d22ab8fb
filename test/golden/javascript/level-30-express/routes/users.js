const router = (module.exports = require("express").Router());

function list(request, response) {}

router.get("/", list);
