import { Reader, Writer } from "./parts";

type Part = Reader | Writer;

export function either(part: Part) {
  part.close();
}

export function assigned() {
  let part: Part = new Reader();
  part.close();
  part = new Writer();
  part.close();
}

export function expressions(part: Part) {
  part instanceof Reader && part.close();
  if ("write" in part) part.close();
}

export function leftOver(part: Part) {
  if (part instanceof Reader) return;
  part.close();
}

export class Pipe {
  constructor(private end: Part) {}

  drain() {
    if (this.end instanceof Reader) this.end.close();
  }
}
