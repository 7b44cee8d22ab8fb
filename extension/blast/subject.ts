// What the view and the graph are about, and how the engine is asked about it.

import * as vscode from "vscode";
import type { Blast, Impact } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import { everyRoot } from "../focus";
import type { Reach } from "./reach";

export type Subject = SymbolSubject | ChangesSubject;

export interface SymbolSubject {
  root: Root;
  target: string;
}

/** The changes in every root. */
export interface ChangesSubject {
  /** What each root's branch left, by the root's path. Without these, the uncommitted work. */
  bases?: Record<string, string>;
}

/** Plain data, which outlasts a reload. */
export type StoredSubject = { folder: string; target: string } | ChangesSubject;

/** One root's changes. */
export interface RootChanges {
  root: Root;
  base?: string;
}

export function toStored(subject: Subject): StoredSubject {
  return "target" in subject
    ? { folder: subject.root.uri.fsPath, target: subject.target }
    : subject;
}

/** Undefined if its root is no longer open. */
export async function fromStored(
  roots: Roots,
  stored: StoredSubject,
): Promise<Subject | undefined> {
  if (!("target" in stored)) return stored;
  const { folder, target } = stored;
  const root = await roots.ofFolder(vscode.Uri.file(folder));
  return root?.uri.fsPath === folder ? { root, target } : undefined;
}

/** Roots are replaced when the folders or their trust change. Undefined if this one is gone. */
export async function inOpenRoot(roots: Roots, subject: Subject): Promise<Subject | undefined> {
  const now = await fromStored(roots, toStored(subject));
  return now && rootOf(now) === rootOf(subject) ? subject : now;
}

export function rootOf(subject: Subject | undefined): Root | undefined {
  return subject && "target" in subject ? subject.root : undefined;
}

export async function changesByRoot(
  roots: Roots,
  { bases }: ChangesSubject,
): Promise<RootChanges[]> {
  const changesOf = async (root: Root) => {
    if (!bases) return { root };
    // A root that was opened since the question has its own default.
    const base = bases[root.uri.fsPath] ?? (await root.request("default_branch", {}));
    return { root, base: base ?? undefined };
  };
  return Promise.all((await everyRoot(roots)).map(changesOf));
}

export function impactTitle({ bases }: ChangesSubject): string {
  const names = [...new Set(Object.values(bases ?? {}))];
  return names.length > 0 ? `Impact Since ${names.join(", ")}` : "Impact of Changes";
}

export function askBlast(subject: SymbolSubject, reach: Reach, limit: number): Promise<Blast> {
  return subject.root.request("blast", {
    target: subject.target,
    depth: reach.depth,
    direction: reach.direction,
    hide_tests: reach.hideTests,
    hide_likely: reach.hideLikely,
    limit,
    skip_ages: true,
  });
}

export async function askImpact(
  { root, base }: RootChanges,
  { depth, hideLikely, hideTests }: Reach,
  limit: number,
): Promise<Impact> {
  const impact = await root.request("impact", { base, depth, hide_likely: hideLikely, limit });
  return hideTests ? { ...impact, tests: [], total_tests: 0 } : impact;
}
