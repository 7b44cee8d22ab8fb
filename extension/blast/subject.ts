// What the view and the graph are about, and how the engine is asked about it.

import type { Blast, Impact } from "../engine/api";
import type { Root } from "../engine/root";
import type { Roots } from "../engine/roots";
import type { Reach } from "./reach";

export type Subject = SymbolSubject | ChangesSubject;

export interface SymbolSubject {
  root: Root;
  target: string;
}

export interface ChangesSubject {
  root: Root;
  /** Without one, the uncommitted work. */
  base?: string;
}

/** Roots are replaced when the folders or their trust change. Undefined if this one is gone. */
export async function inOpenRoot(roots: Roots, subject: Subject): Promise<Subject | undefined> {
  const { uri } = subject.root;
  const root = roots.at(uri.fsPath) ?? (await roots.of(subject.root.uriOf(".shadow")));
  if (root?.uri.fsPath !== uri.fsPath) return undefined;
  return root === subject.root ? subject : { ...subject, root };
}

export function impactTitle({ base }: ChangesSubject): string {
  return base ? `Impact Since ${base}` : "Impact of Changes";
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
  { root, base }: ChangesSubject,
  { depth, hideLikely, hideTests }: Reach,
  limit: number,
): Promise<Impact> {
  const impact = await root.request("impact", { base, depth, hide_likely: hideLikely, limit });
  return hideTests ? { ...impact, tests: [], total_tests: 0 } : impact;
}
