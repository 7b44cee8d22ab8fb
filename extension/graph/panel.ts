import * as vscode from "vscode";
import type { Reach } from "../blast/reach";
import {
  fromStored,
  inOpenRoot,
  type StoredSubject,
  type Subject,
  toStored,
} from "../blast/subject";
import type { Roots } from "../engine/roots";
import { acknowledge, explain, inform, showError } from "../messages";
import { openSavedLine } from "../positions";
import { pageHtml } from "./html";
import { pictureOf } from "./pictures";
import type { Controls, FromPage, Picture, ToPage } from "./protocol";

const VIEW_TYPE = "shadowgraph.graph";
const STORAGE_KEY = "graph.drawing";
const DEFAULT_DEPTH = 2;

interface Drawing {
  subject: Subject;
  controls: Controls;
  picture?: Picture;
}

interface StoredDrawing {
  subject: StoredSubject;
  controls: Controls;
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
    private readonly context: vscode.ExtensionContext,
    private readonly excursion: (go: () => unknown) => Promise<void>,
  ) {
    this.subscription = vscode.Disposable.from(
      roots.onDidChange(() => this.redraw()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => this.restore(panel),
      }),
    );
  }

  async show(subject: Subject, reach: Reach): Promise<void> {
    this.choose({ subject, controls: { ...reach, depth: reach.depth ?? DEFAULT_DEPTH } });
    if (!this.panel) {
      const options = { retainContextWhenHidden: true };
      const { Active } = vscode.ViewColumn;
      return this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Graph", Active, options));
    }
    this.panel.reveal();
    await this.drawAfresh();
  }

  /** The page answers with an `image` message. */
  askForImage(): void {
    if (this.drawing?.picture?.vertices.length) this.send({ type: "export" });
    else inform("There is no graph to save.");
  }

  /** The tab is left open, for the next window to restore. */
  dispose(): void {
    this.subscription.dispose();
  }

  private choose(drawing: Drawing): void {
    this.drawing = drawing;
    const stored: StoredDrawing = {
      subject: toStored(drawing.subject),
      controls: drawing.controls,
    };
    void this.context.workspaceState.update(STORAGE_KEY, stored);
  }

  /** VS Code restores a tab when it is first shown, and by then another may have taken its place. */
  private async restore(panel: vscode.WebviewPanel): Promise<void> {
    const stored = this.context.workspaceState.get<StoredDrawing>(STORAGE_KEY);
    const subject = stored && (await fromStored(this.roots, stored.subject));
    if (!subject || this.panel) return void panel.dispose();
    this.drawing = { subject, controls: stored.controls };
    this.adopt(panel);
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const { extensionUri } = this.context;
    const dist = vscode.Uri.joinPath(extensionUri, "dist");
    panel.webview.options = { enableScripts: true, localResourceRoots: [dist] };
    panel.iconPath = vscode.Uri.joinPath(extensionUri, "media/icon.png");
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
        this.choose({ ...this.drawing, controls: message.controls });
        this.edition += 1;
        return this.redraw();
      case "open":
        return this.open(this.drawing, message.id);
      case "image":
        return this.drawing.picture && saveImage(this.drawing.picture, message.base64);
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
      picture = subject && (await pictureOf(this.roots, subject, drawing.controls));
    } catch (error) {
      text = explain(error);
    }
    if (request !== this.requests) return;
    drawing.picture = picture;
    if (this.panel) this.panel.title = picture ? `Graph: ${picture.title}` : "Graph";
    const { controls, subject } = drawing;
    const hasDirection = "target" in subject;
    this.send(
      picture ? { type: "draw", picture, controls, hasDirection, edition } : { type: "say", text },
    );
  }

  /** The code opens next to the graph, which keeps the focus. */
  private async open({ picture }: Drawing, id: string): Promise<void> {
    const vertex = picture?.vertices.find((vertex) => vertex.id === id);
    const root = vertex && this.roots.at(vertex.root.folder);
    if (!root) return;
    if (vertex.change === "removed") return inform(`${vertex.name} was removed.`);
    const { One, Two } = vscode.ViewColumn;
    const viewColumn = this.panel?.viewColumn === One ? Two : One;
    await this.excursion(() =>
      openSavedLine({ ...vertex, root }, { viewColumn, preserveFocus: true }),
    );
  }

  private send(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}

async function saveImage({ title, vertices }: Picture, base64: string): Promise<void> {
  const name = title.replace(/[^\p{L}\p{N}_.]+/gu, "-");
  const file = await vscode.window.showSaveDialog({
    title: "Save Graph as Image",
    defaultUri: vscode.Uri.joinPath(vscode.Uri.file(vertices[0]?.root.folder ?? ""), `${name}.png`),
    filters: { "PNG image": ["png"] },
  });
  if (!file) return;
  await vscode.workspace.fs.writeFile(file, Buffer.from(base64, "base64"));
  acknowledge("Graph saved");
}
