// What has been typed and not saved, as rows that lead back to it.

import * as vscode from "vscode";
import { inertMarkdown } from "../../inert";
import { headline } from "../../wording";
import { safeMarkdown } from "../markdown";
import { type Draft, describeDraft } from "../writing/draft";
import { groupRow, type Row } from "./rows";

export interface DraftRow extends Row {
  draft: Draft;
}

export function draftRows(drafts: Draft[]): Row[] {
  return drafts.length > 0 ? [groupRow("drafts", "Drafts", drafts.map(draftRow), true)] : [];
}

function draftRow(draft: Draft): DraftRow {
  const [about, text] = [describeDraft(draft), headline({ text: draft.text })];
  return {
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
