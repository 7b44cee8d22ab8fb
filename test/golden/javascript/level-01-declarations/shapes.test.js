import { describe, it } from "node:test";

describe("a square", () => {
  it("has four sides", () => {});
  it.skip("has an area", () => {});
});
