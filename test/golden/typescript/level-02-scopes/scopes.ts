type Step = () => void;

export function parse() {}
export function render() {}

export function parameters({ parse }: { parse: Step }, [render]: Step[]) {
  parse();
  render();
}

export function renamed({ parse: read, step = render }: Record<string, Step>) {
  parse();
  read();
  step();
}

export function blocks(steps: Step[]) {
  for (const parse of steps) parse();
  {
    const render = steps[0];
    render();
  }
  steps.forEach(render => render());
  parse();
  render();
}

export function hoisted(steps: Step[]) {
  parse();
  function parse() {}
  if (steps.length) {
    var render = steps[0];
  }
  render!();
}

export function generic<Step>(step: Step): Step {
  return step;
}

export class Page {
  render() {
    render();
    return { parse: 1, render };
  }
}
