import { describe, it } from "node:test";
import Widget, { format } from "./counter";

describe("Counter", () => {
  const mount = () => <Widget />;

  it("formats", () => {
    mount();
    format();
  });
});
