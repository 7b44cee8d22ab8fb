export function parse() {}
export function walk() {}

export function caught(step) {
  try {
    step();
  } catch (parse) {
    parse();
  }
  parse();
}

export function rest({ a, ...walk }, ...parse) {
  return [walk, parse];
}

export function loops(steps) {
  for (var parse of steps) parse();
  parse();
  for (let walk = steps[0]; walk; walk = walk()) {}
  walk();
}

export function cases(kind) {
  switch (kind) {
    case "own": {
      const parse = () => {};
      return parse();
    }
    default:
      return parse();
  }
}

(function () {
  function walk() {}
  walk();
})();

walk();
