import * as vscode from "vscode";
import { logError } from "../messages";
import type { Workspace } from "./addon";

/** Keeps an engine's copy of the unsaved files equal to the editor's. */
export class Buffers {
  /** The document version that the engine holds for each file. */
  private sent = new Map<string, number>();

  constructor(private readonly belongs: (uri: vscode.Uri) => boolean) {}

  /** Nothing is awaited: the engine works in order, so the next request sees these texts. */
  sendTo(workspace: Workspace): void {
    const send = (file: string, text: string | null) =>
      void workspace.request("set_buffer", { file, text }).catch(logError);

    const unsaved = new Map<string, number>();
    for (const document of vscode.workspace.textDocuments) {
      if (!document.isDirty || !this.belongs(document.uri)) continue;
      const file = document.uri.fsPath;
      unsaved.set(file, document.version);
      if (this.sent.get(file) !== document.version) send(file, document.getText());
    }
    for (const file of this.sent.keys()) {
      if (!unsaved.has(file)) send(file, null);
    }
    this.sent = unsaved;
  }

  /** For an engine that has started afresh. */
  forget(): void {
    this.sent.clear();
  }
}
