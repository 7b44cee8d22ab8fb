// What an agent reads leaves the machine: it gets no ignored file's text, and is told what is private.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Agent, createProject, type Reply, SHOP } from "./agent";

const SECRET = "madeup-secret";
const PRIVATE = "A misgiving.";

/** Every object in a reply, at any depth. */
function objects(reply: Reply): Reply[] {
  if (typeof reply !== "object" || reply === null) return [];
  return [reply, ...Object.values(reply).flatMap(objects)];
}

test("no tool gives the text of a file that git ignores", async (t) => {
  const project = createProject({ ...SHOP, ".gitignore": ".env\n" });
  project.write({ ".env": `TOKEN=${SECRET}-1\n`, "local.py": `KEY = "${SECRET}"\n` });
  const checks = [{ kind: "grep_absent" as const, value: "TOKEN=.*" }];
  const [watching, onSymbol] = await project.request("add", {
    notes: [
      { target: ".env", text: "No tokens.", kind: "constraint", checks },
      { target: "local.py#KEY", text: "Mine alone." },
    ],
  });
  assert(watching && onSymbol);
  project.write({ ".gitignore": ".env\nlocal.py\n" });
  const agent = await Agent.connect(t, project.folder);
  const calls: [string, Record<string, unknown>][] = [
    ["get_context", { file_path: ".env" }],
    ["review_note", { note_id: watching.id }],
    ["review_note", { note_id: onSymbol.id }],
    ["check_drift", {}],
    ["validate_constraints", {}],
    ["recall", { query: "tokens" }],
    ["orient", {}],
  ];
  const assertKept = async () => {
    for (const [tool, args] of calls) {
      assert.doesNotMatch((await agent.send(tool, args)).text, new RegExp(SECRET), tool);
    }
  };

  const refusal = await agent.refusal("add_constraint", {
    file_path: ".env",
    rule_text: "No tokens.",
    checks,
  });
  assert.match(refusal.message, /not read for an agent/);
  project.write({ ".env": `TOKEN=${SECRET}-2\n` });
  await assertKept();
  assert.match(
    JSON.stringify(await agent.call("review_note", { note_id: watching.id })),
    /git ignores/,
  );
  const { changes } = await project.request("diff", { subject: watching.id });
  assert.match(changes[0]?.patch ?? "", new RegExp(SECRET), "its owner still sees it");

  rmSync(path.join(project.folder, ".env"));
  await assertKept();
});

test("every tool that shows a private note marks it", async (t) => {
  const project = createProject();
  const kinds = ["thought", "decision", "constraint"] as const;
  await project.request("add", {
    notes: ["shipping", "Cart.total"].flatMap((target) =>
      kinds.map((kind) => ({ target, kind, text: PRIVATE, private: true })),
    ),
  });
  const code = project.read("shop/pricing.py");
  project.write({ "shop/pricing.py": code.replace("> 50", "> 60") });
  const agent = await Agent.connect(t, project.folder);
  const calls: [string, Record<string, unknown>][] = [
    ["orient", {}],
    ["recall", { query: "misgiving" }],
    ["get_context", { symbol_name: "shipping" }],
    ["query_blast_radius", { symbol_name: "shipping" }],
    ["get_impact", {}],
    ["check_drift", {}],
  ];
  for (const [tool, args] of calls) {
    const shown = objects(await agent.call(tool, args)).filter((it) =>
      Object.values(it).includes(PRIVATE),
    );
    assert(shown.length > 0, `${tool} shows no note`);
    for (const note of shown) assert.match(JSON.stringify(note), /"private"/, tool);
  }
});
