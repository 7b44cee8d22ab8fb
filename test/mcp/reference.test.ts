// What tools/list says, and that docs/mcp.md says the same.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import type { Tool } from "@modelcontextprotocol/client";
import { REPOSITORY } from "../../scripts/paths";
import { Agent, createProject } from "./agent";

const MANUAL = path.join(REPOSITORY, "docs/mcp.md");
const MARKER = "<!-- Generated from here on: UPDATE_DOCS=1 npm test -- mcp/reference -->\n";

interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

test("the list of tools is small, plain and documented", async (t) => {
  const { client } = await Agent.connect(t, createProject().folder);
  const { tools } = await client.listTools();
  assert(tools.length <= 15);
  assert(JSON.stringify(tools).length < 22_000, `${JSON.stringify(tools).length} bytes`);
  assert.match(client.getInstructions() ?? "", /^.{100,1999}$/s);
  // Some models' APIs reject a schema with any of these.
  assert.doesNotMatch(JSON.stringify(tools), /"(\$ref|anyOf|oneOf|allOf|null)"/);
  for (const { name, annotations, description } of tools) {
    assert.deepEqual(
      Object.values(annotations ?? {}).map((hint) => typeof hint),
      Array(4).fill("boolean"),
      name,
    );
    assert.match(description ?? "", /Call it /, name);
  }

  const [prose, written] = readFileSync(MANUAL, "utf8").replaceAll("\r\n", "\n").split(MARKER);
  const generated = tools.map(section).join("");
  if (process.env.UPDATE_DOCS) writeFileSync(MANUAL, prose + MARKER + generated);
  else assert.equal(written, generated, "docs/mcp.md is out of date; rerun with UPDATE_DOCS=1");
});

function section({ name, description, inputSchema, outputSchema }: Tool): string {
  const { properties = {}, required = [] } = inputSchema as Schema;
  const rows = Object.entries(properties)
    .filter(([key]) => key !== "more")
    .map(([key, schema]) => row(key, schema, required.includes(key)));
  const table = rows.length
    ? `\n| Argument | Type | Meaning |\n|---|---|---|\n${rows.join("")}`
    : "";
  const keys = Object.keys((outputSchema as Schema).properties ?? {})
    .filter((key) => !["notice", "warnings", "more"].includes(key))
    .map((key) => `\`${key}\``);
  return `\n### ${name}\n\n${description}\n${table}\nResult: ${keys.join(", ")}.\n`;
}

function row(key: string, schema: Schema, isRequired: boolean): string {
  const type = schema.enum?.map((word) => `\`${word}\``).join(", ") ?? schema.type;
  return `| \`${key}\`${isRequired ? " (required)" : ""} | ${type} | ${schema.description ?? ""} |\n`;
}
