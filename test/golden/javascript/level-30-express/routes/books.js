const express = require("express");
const { signedIn } = require("../middleware");

const router = express.Router();
const cache = new Map();

function list(request, response) {
  return cache.get("/api/users/me");
}

function add(request, response) {}

router.route("/").get(list).post(signedIn, add);
router.get("/:id", (request, response) => response.end());

module.exports = router;
