// The button that takes the next step that a failure names.

import type * as vscode from "vscode";
import type { Failure } from "./engine/addon";

/** None where the step is the user's to take, such as correcting what they typed. */
export function buttonFor({ action, folder }: Failure): vscode.Command | undefined {
  const onNote = (title: string, name: string, id: string) => ({
    title,
    command: `shadowgraph.note.${name}`,
    arguments: [{ folder, id }],
  });
  switch (action?.kind) {
    case "list_notes":
    case "list_proposals":
      return { title: "Search Notes", command: "shadowgraph.searchNotes" };
    case "list_suggestions":
      return { title: "Suggest Notes", command: "shadowgraph.suggestNotes" };
    case "import_legacy":
      return { title: "Import Notes", command: "shadowgraph.importGraph" };
    case "open_workspace":
      return { title: "Add Folder", command: "workbench.action.addRootFolder" };
    case "trust_workspace":
      return { title: "Manage Workspace Trust", command: "workbench.trust.manage" };
    case "review":
    case "resolve_conflict":
      return onNote("Show What Changed", "review", action.id);
    case "edit":
      return onNote("Edit Note", "edit", action.id);
    case "edit_checks":
      return onNote("Edit Checks", "editDetails", action.id);
    case "move":
      return onNote("Re-attach", "move", action.id);
    case "drop_proposal":
      return onNote("Delete Proposal", "delete", action.id);
    default:
      return undefined;
  }
}
