// Lists the routes of an Express 5 application, in the format of build_routes.py.
// Usage, in the project's root: node express_routes.cjs OUTPUT STATEMENTS
// The statements start the application. Its router is read when it asks to listen, which it never does.
const { writeFileSync } = require("node:fs");
const http = require("node:http");
const { createRequire } = require("node:module");
const path = require("node:path");

const [output, statements] = process.argv.splice(2);
const requireInProject = createRequire(path.resolve("package.json"));
const { Router } = requireInProject("express");

/** The project's file that called Express, or null if a library did. */
function registeringFile() {
  const files = [...new Error().stack.matchAll(/(\/[^():\n]+):\d+:\d+/g)].map((match) => match[1]);
  const caller = files.find(
    (file) => file !== __filename && !/node_modules\/(express|router)\//.test(file),
  );
  return caller.includes("node_modules") ? null : path.relative(".", caller);
}

// A router keeps neither the text of a mount's path nor who added a layer, so both are noted on it.
for (const method of ["use", "route"]) {
  const original = Router.prototype[method];
  Router.prototype[method] = function (...args) {
    const known = this.stack.length;
    const result = original.apply(this, args);
    for (const layer of this.stack.slice(known)) {
      layer.declared = {
        mount: typeof args[0] === "string" ? args[0] : "",
        file: registeringFile(),
      };
    }
    return result;
  };
}

function* routesOf(router, prefix) {
  for (const { route, handle, declared } of router.stack) {
    if (handle.name === "mounted_app")
      throw new Error("An application inside another cannot be listed.");
    if (handle.stack) yield* routesOf(handle, prefix + declared.mount.replace(/\/$/, ""));
    if (!route) continue;
    const methods = Object.keys(route.methods).map((method) => method.toUpperCase());
    const isAny = route.methods._all || methods.length === http.METHODS.length;
    for (const own of [route.path].flat()) {
      const full = prefix && own === "/" ? prefix : prefix + own;
      const spelled = full.replace(/:(\w+)/g, "{$1}").replace(/\*(\w+)/g, "{$1*}");
      for (const method of isAny ? ["ANY"] : methods)
        yield { method, path: spelled, file: declared.file };
    }
  }
}

http.Server.prototype.listen = function () {
  const routes = [...routesOf(served.get(this).router, "")];
  writeFileSync(output, routes.map((route) => `${JSON.stringify(route)}\n`).join(""));
  process.exit(0);
};

const served = new Map();
const createServer = http.createServer;
http.createServer = (app) => {
  const server = createServer(app);
  served.set(server, app);
  return server;
};

new Function("require", statements)(requireInProject);
