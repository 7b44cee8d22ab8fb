// All that a note has besides its text, as a quick pick with one line for each part.

import * as vscode from "vscode";
import type { Certainty, NoteKind, Severity } from "../../engine/api";
import { KIND_ICONS } from "../../icons";
import { inertLabel } from "../../inert";
import { explain } from "../../messages";
import { headline } from "../../wording";
import { askCheck, changeCheck, describeCheck } from "./check-form";
import { type Draft, describeDraft, hasConfidence, type Subject } from "./draft";
import { askWord, type Field, field, heading, showForm, typeText } from "./prompts";

interface Form {
  /** What else a new note could be attached to. */
  wider: Subject[];
  onChange(): void;
  save(): Promise<unknown>;
}

const KINDS: Record<NoteKind, string> = {
  thought: "Why the code is as it is",
  constraint: "A rule that `shadowgraph check` enforces",
  decision: "What was chosen, and over what",
  pattern: "How such things are done here",
  requirement: "What the code has to achieve",
};

const SEVERITIES: Record<Severity, string> = {
  critical: "Breaking it fails the gate",
  high: "Breaking it is a warning",
  medium: "Breaking it is reported",
  low: "Breaking it is reported, after the others",
};

const CONFIDENCES: Record<Certainty, string> = {
  high: "Settled",
  medium: "Good until we learn more",
  low: "An experiment",
};

/** Stays open, with the reason, for as long as `save` fails. False if the user backs out. */
export async function showNoteForm(
  draft: Draft,
  { wider, onChange, save }: Form,
): Promise<boolean> {
  let problem: string | undefined;
  const saving = (): Field<true> => ({
    label: `$(check) Save ${draft.kind}`,
    description: inertLabel(headline({ text: draft.text })),
    choose: () =>
      save().then(
        () => true as const,
        (error) => {
          problem = explain(error);
          return undefined;
        },
      ),
  });
  const changing = (part: Field): Field<true> => ({
    ...part,
    async choose() {
      const before = JSON.stringify(draft);
      await part.choose?.();
      if (JSON.stringify(draft) === before) return;
      problem = undefined;
      onChange();
    },
  });
  const parts = () => [
    heading("checks"),
    ...checkFields(draft),
    heading("details"),
    ...detailFields(draft, onChange),
    ...placeFields(draft, wider),
  ];
  const saved = await showForm<true>(
    () => describeDraft(draft),
    () => [
      saving(),
      problem !== undefined && { label: "$(error) Not saved", detail: inertLabel(problem) },
      ...clashRows(draft),
      ...parts().map((part) => part && changing(part)),
    ],
  );
  return saved ?? false;
}

function clashRows({ clash }: Draft): vscode.QuickPickItem[] {
  if (!clash) return [];
  const { current_text, your_text, details } = clash;
  const row = (label: string, text: string) => ({ label, detail: inertLabel(text) });
  const texts = [row("The text is now", current_text), row("Yours is", your_text)];
  return [
    heading("changed while you were editing"),
    ...(current_text === your_text ? [] : texts),
    ...details.map((detail) => row("Saving would change", detail)),
  ];
}

function checkFields(draft: Draft) {
  return [
    ...draft.checks.map((check, index) =>
      field("beaker", inertLabel(describeCheck(check)), "", async () => {
        const changed = await changeCheck(check);
        draft.checks = draft.checks.toSpliced(index, 1, ...(changed ? [changed] : []));
      }),
    ),
    field("add", "Add a check...", "", async () => {
      const check = await askCheck();
      if (check) draft.checks = [...draft.checks, check];
    }),
  ];
}

function detailFields(draft: Draft, onChange: () => void) {
  const typeInto = (part: "title" | "text", title: string, prompt: string) => () =>
    typeText(title, prompt, draft[part], (typed) => {
      draft[part] = typed;
      onChange();
    });
  const [severity, confidence] = [draft.severity ?? "high", draft.confidence ?? "medium"];
  return [
    draft.kind === "constraint" &&
      field("flame", "Severity", severity, async () => {
        draft.severity = await askWord("Severity", SEVERITIES, severity);
      }),
    hasConfidence(draft) &&
      field("dashboard", "Confidence", confidence, async () => {
        draft.confidence = await askWord("Confidence", CONFIDENCES, confidence);
      }),
    field(KIND_ICONS[draft.kind], "Kind", draft.kind, async () => {
      draft.kind = await askWord("Kind", KINDS, draft.kind);
    }),
    field(
      "tag",
      "Title",
      draft.title || "none",
      typeInto("title", "Title", "A few words for lists."),
    ),
    // An input box would join the lines.
    !draft.text.includes("\n") &&
      field("edit", "Text", draft.text, typeInto("text", "Text", "Markdown.")),
  ];
}

function placeFields(draft: Draft, wider: Subject[]) {
  return [
    !draft.original &&
      field("pin", "Attached to", (draft.wider ?? draft.at).name, async () => {
        const items = [undefined, ...wider].map((subject) => ({
          label: inertLabel((subject ?? draft.at).name),
          subject,
        }));
        const options = { title: "Attached to", ignoreFocusOut: true };
        const picked = await vscode.window.showQuickPick(items, options);
        if (picked) draft.wider = picked.subject;
      }),
    field(
      draft.private ? "lock" : "organization",
      "Visible to",
      draft.private ? "only you: it stays out of git" : "everyone: it is shared through git",
      async () => {
        draft.private = !draft.private;
      },
    ),
  ];
}
