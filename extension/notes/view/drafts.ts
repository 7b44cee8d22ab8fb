// What has been typed and not saved, as rows that lead back to it.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { inertMarkdown } from "../../inert";
import type { TreeRow } from "../../tree";
import { headline } from "../../wording";
import { safeMarkdown } from "../markdown";
import { type Draft, describeDraft } from "../writing/draft";
import { groupRows } from "./rows";

interface DraftRow extends TreeRow {
  draft: Draft;
}

/** All of a draft's own parts can change while it is typed. */
const keys = new WeakMap<Draft, string>();

export function draftRows(drafts: Draft[]): TreeRow[] {
  return groupRows("drafts", "Drafts", drafts.map(draftRow), true);
}

function draftRow(draft: Draft): DraftRow {
  const [about, text] = [describeDraft(draft), headline({ text: draft.text })];
  const key = keys.get(draft) ?? randomUUID();
  keys.set(draft, key);
  return {
    key,
    draft,
    label: text,
    description: about,
    iconPath: new vscode.ThemeIcon("comment-draft"),
    contextValue: "draft",
    accessibilityInformation: { label: `${about}: ${text}` },
    describe: () =>
      new vscode.MarkdownString(`**${inertMarkdown(about)}**\n\n${safeMarkdown(draft.text)}`),
    command: { title: "Continue", command: "shadowgraph.draft.resume", arguments: [{ draft }] },
  };
}
