// Asks for a check.

import * as vscode from "vscode";
import type { CheckKind, NewCheck } from "../../engine/api";
import { askText, field, showForm } from "./prompts";

const NAME = "A name, such as `eval`, `os.system`, `subprocess.*` or `Store.save`.";
const REGEX = "A regular expression.";

const KINDS: Record<CheckKind, { label: string; detail: string; prompt: string }> = {
  never_calls: {
    label: "Never calls",
    detail: "The code does not reach a function, even through others.",
    prompt: NAME,
  },
  must_call: {
    label: "Must call",
    detail: "The code reaches a function, such as a permission check.",
    prompt: NAME,
  },
  only_called_by: {
    label: "Only called by",
    detail: "All callers are in certain files.",
    prompt: "A glob from the root, such as `src/api/**`.",
  },
  never_imports: {
    label: "Never imports",
    detail: "The code stays clear of a package or folder.",
    prompt: "A package, or a glob from the root, such as `src/web/**`.",
  },
  grep: { label: "Matches", detail: "The text has a regular expression.", prompt: REGEX },
  grep_absent: {
    label: "Never matches",
    detail: "The text does not have a regular expression.",
    prompt: REGEX,
  },
  file_exists: {
    label: "File exists",
    detail: "A file stays where it is.",
    prompt: "A path from the root.",
  },
  symbol_exists: {
    label: "Symbol exists",
    detail: "A function, class or other symbol stays in the project.",
    prompt: "A name, such as `Store.save`.",
  },
};

export function describeCheck({ kind, value, scope = [], except = [], direct }: NewCheck): string {
  const clause = (lead: string, globs: string[]) =>
    globs.length > 0 && `${lead} ${globs.join(", ")}`;
  const parts = [KINDS[kind].label, value, direct && "directly"];
  return [...parts, clause("in", scope), clause("except", except)].filter(Boolean).join(" ");
}

export async function askCheck(): Promise<NewCheck | undefined> {
  const kinds = Object.keys(KINDS) as CheckKind[];
  const picked = await vscode.window.showQuickPick(
    kinds.map((check) => ({ ...KINDS[check], check })),
    { title: "Add a check", placeHolder: "What must stay true?", ignoreFocusOut: true },
  );
  const value = picked && (await askText(picked.label, picked.prompt));
  return picked && value ? { kind: picked.check, value } : undefined;
}

/** Undefined if the user removes it. */
export async function changeCheck(before: NewCheck): Promise<NewCheck | undefined> {
  const check = { ...before };
  const { label, prompt } = KINDS[check.kind];
  const globs = (key: "scope" | "except", icon: string, name: string, otherwise: string) => {
    const text = check[key]?.join(", ");
    return field(icon, name, text || otherwise, async () => {
      const answer = await askText(name, "Globs from the root, with commas between.", text);
      // A comma in braces belongs to its glob.
      check[key] = answer.split(/,(?![^{]*})/).flatMap((glob) => glob.trim() || []);
    });
  };
  const outcome = await showForm<"done" | "remove">(
    () => describeCheck(check),
    () => [
      { label: "$(check) Done", choose: async () => "done" as const },
      field("edit", label, check.value, async () => {
        check.value = await askText(label, prompt, check.value);
      }),
      globs("scope", "search", "Look in", "what the note is on"),
      globs("except", "exclude", "Leave out", "nothing"),
      ["must_call", "never_calls"].includes(check.kind) &&
        field(
          "call-outgoing",
          "Calls",
          check.direct ? "direct only" : "direct or not",
          async () => {
            check.direct = !check.direct;
          },
        ),
      { label: "$(trash) Remove", choose: async () => "remove" as const },
    ],
  );
  if (outcome === "remove") return undefined;
  // The summary described the check as it was.
  return describeCheck(check) === describeCheck(before) ? before : { ...check, summary: null };
}
