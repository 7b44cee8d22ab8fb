const path = require("path");

function resolve(folder) {
  return path.join(__dirname, "..", folder);
}

module.exports = { resolve: { alias: { "@": resolve("src"), money$: `${__dirname}/../src/money.js` } } };
