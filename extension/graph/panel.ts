import * as vscode from "vscode";
import type { Reach } from "../blast/reach";
import { inOpenRoot, type Subject } from "../blast/subject";
import type { Roots } from "../engine/roots";
import { acknowledge, explain, inform, showError } from "../messages";
import { startOfLine } from "../positions";
import { pageHtml } from "./html";
import { pictureOf, titleOf } from "./pictures";
import type { Controls, FromPage, Picture, ToPage } from "./protocol";

const DEFAULT_DEPTH = 2;

interface Drawing {
  subject: Subject;
  controls: Controls;
  picture?: Picture;
}

/** The graph's editor tab. There is at most one, and it follows the code as the view does. */
export class GraphPanel implements vscode.Disposable {
  private readonly subscription: vscode.Disposable;
  private panel: vscode.WebviewPanel | undefined;
  private drawing: Drawing | undefined;
  private edition = 0;
  /** Counts the requests, so that an answer that a later one has outdated is dropped. */
  private requests = 0;
  private isOutdated = false;

  constructor(
    private readonly roots: Roots,
    private readonly extensionUri: vscode.Uri,
    private readonly excursion: (go: () => unknown) => Promise<void>,
  ) {
    this.subscription = roots.onDidChange(() => this.redraw());
  }

  async show(subject: Subject, reach: Reach): Promise<void> {
    this.drawing = { subject, controls: { ...reach, depth: reach.depth ?? DEFAULT_DEPTH } };
    const title = `Graph: ${titleOf(subject)}`;
    if (!this.panel) return this.createPanel(title);
    this.panel.title = title;
    this.panel.reveal();
    await this.drawAfresh();
  }

  /** The page answers with an `image` message. */
  askForImage(): void {
    if (this.drawing?.picture?.vertices.length) this.send({ type: "export" });
    else inform("There is no graph to save.");
  }

  dispose(): void {
    this.subscription.dispose();
    this.panel?.dispose();
  }

  private createPanel(title: string): void {
    const dist = vscode.Uri.joinPath(this.extensionUri, "dist");
    const panel = vscode.window.createWebviewPanel(
      "shadowgraph.graph",
      title,
      vscode.ViewColumn.Active,
      { enableScripts: true, localResourceRoots: [dist], retainContextWhenHidden: true },
    );
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.png");
    panel.webview.onDidReceiveMessage((message) => this.receive(message).catch(showError));
    panel.webview.html = pageHtml(panel.webview, dist);
    panel.onDidChangeViewState(() => this.isOutdated && this.redraw());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.drawing = undefined;
    });
    this.panel = panel;
  }

  private async receive(message: FromPage): Promise<void> {
    if (!this.drawing) return;
    switch (message.type) {
      case "ready":
        return this.drawAfresh();
      case "controls":
        this.drawing.controls = message.controls;
        this.edition += 1;
        return this.redraw();
      case "open":
        return this.open(this.drawing, message.id);
      case "image":
        return saveImage(this.drawing.subject, message.base64);
    }
  }

  private drawAfresh(): Promise<void> {
    this.edition += 1;
    this.send({ type: "say", text: "Reading the code…" });
    return this.redraw();
  }

  /** A hidden tab waits until it is shown. */
  private async redraw(): Promise<void> {
    const { drawing, edition } = this;
    this.isOutdated = !this.panel?.visible;
    if (!drawing || this.isOutdated) return;
    const request = ++this.requests;
    let picture: Picture | undefined;
    let text = "This folder is no longer open.";
    try {
      const subject = await inOpenRoot(this.roots, drawing.subject);
      picture = subject && (await pictureOf(subject, drawing.controls));
    } catch (error) {
      text = explain(error);
    }
    if (request !== this.requests) return;
    drawing.picture = picture;
    const { controls, subject } = drawing;
    const hasDirection = "target" in subject;
    this.send(
      picture ? { type: "draw", picture, controls, hasDirection, edition } : { type: "say", text },
    );
  }

  /** The code opens next to the graph, which keeps the focus. */
  private async open({ subject, picture }: Drawing, id: string): Promise<void> {
    const vertex = picture?.vertices.find((vertex) => vertex.id === id);
    if (!vertex) return;
    if (vertex.change === "removed") return inform(`${vertex.name} was removed.`);
    const { One, Two } = vscode.ViewColumn;
    await this.excursion(() =>
      vscode.window.showTextDocument(subject.root.uriOf(vertex.file), {
        selection: startOfLine(vertex.line),
        viewColumn: this.panel?.viewColumn === One ? Two : One,
        preserveFocus: true,
      }),
    );
  }

  private send(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}

async function saveImage(subject: Subject, base64: string): Promise<void> {
  const name = titleOf(subject).replace(/[^\p{L}\p{N}_.]+/gu, "-");
  const file = await vscode.window.showSaveDialog({
    title: "Save Graph as Image",
    defaultUri: subject.root.uriOf(`${name}.png`),
    filters: { "PNG image": ["png"] },
  });
  if (!file) return;
  await vscode.workspace.fs.writeFile(file, Buffer.from(base64, "base64"));
  acknowledge("Graph saved");
}
