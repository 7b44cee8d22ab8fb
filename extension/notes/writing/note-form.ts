// All that a note has besides its text, as a quick pick with one line for each part.

import * as vscode from "vscode";
import type { Certainty, NewCheck, NoteKind, Severity } from "../../engine/api";
import { KIND_ICONS } from "../../icons";
import { inertLabel } from "../../inert";
import { explain } from "../../messages";
import { headline } from "../../wording";
import { askCheck, changeCheck, describeCheck } from "./check-form";
import { askText, askWord, type Field, field, heading, showForm } from "./prompts";

export interface Subject {
  target: string;
  name: string;
}

export interface Draft {
  subject: Subject;
  text: string;
  kind: NoteKind;
  title?: string | null;
  severity?: Severity | null;
  confidence?: Certainty | null;
  checks: NewCheck[];
  private?: boolean;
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

/**
 * Stays open, with the reason, for as long as `save` fails. False if the user backs out.
 * Only a new note has `subjects`: those that it could be attached to.
 */
export async function showNoteForm(
  draft: Draft,
  save: (draft: Draft) => Promise<unknown>,
  subjects?: Subject[],
): Promise<boolean> {
  let problem: string | undefined;
  const saving = (): Field<true> => ({
    label: `$(check) Save ${draft.kind}`,
    description: inertLabel(headline({ text: draft.text })),
    choose: () =>
      save(fitting(draft)).then(
        () => true as const,
        (error) => {
          problem = explain(error);
          return undefined;
        },
      ),
  });
  const saved = await showForm<true>(
    () => `${subjects ? "New" : "Edit the"} ${draft.kind} on ${draft.subject.name}`,
    () => [
      saving(),
      problem !== undefined && { label: "$(error) Not saved", detail: inertLabel(problem) },
      heading("checks"),
      ...checkFields(draft),
      heading("details"),
      ...detailFields(draft),
      ...(subjects ? placeFields(draft, subjects) : []),
    ],
  );
  return saved ?? false;
}

/** Without what was set for another kind. */
function fitting(draft: Draft): Draft {
  return {
    ...draft,
    severity: draft.kind === "constraint" ? draft.severity : undefined,
    confidence: hasConfidence(draft) ? draft.confidence : undefined,
  };
}

function hasConfidence({ kind }: Draft): boolean {
  return kind === "decision" || kind === "pattern";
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

function detailFields(draft: Draft) {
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
    field("tag", "Title", draft.title || "none", async () => {
      draft.title = await askText("Title", "A few words for lists.", draft.title ?? "");
    }),
    // An input box would join the lines.
    !draft.text.includes("\n") &&
      field("edit", "Text", draft.text, async () => {
        draft.text = await askText("Text", "Markdown.", draft.text);
      }),
  ];
}

function placeFields(draft: Draft, subjects: Subject[]) {
  return [
    field("pin", "Attached to", draft.subject.name, async () => {
      const items = subjects.map((subject) => ({ label: inertLabel(subject.name), subject }));
      const options = { title: "Attached to", ignoreFocusOut: true };
      draft.subject = (await vscode.window.showQuickPick(items, options))?.subject ?? draft.subject;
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
