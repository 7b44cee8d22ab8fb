// Turns the engine's answers into what the page draws.

import type { Reach } from "../blast/reach";
import { targetName } from "../blast/rows";
import {
  askBlast,
  askImpact,
  type ChangesSubject,
  impactTitle,
  type Subject,
  type SymbolSubject,
} from "../blast/subject";
import type { ChangedSymbol, GraphNode, Impact } from "../engine/api";
import { count, dotted, symbolName } from "../wording";
import type { Picture, Side, Vertex } from "./protocol";

/** The most symbols to fetch each way. Groups keep that many readable. */
const LIMIT = 500;

export function pictureOf(subject: Subject, reach: Reach): Promise<Picture> {
  return "target" in subject ? blastPicture(subject, reach) : impactPicture(subject, reach);
}

export function titleOf(subject: Subject): string {
  return "target" in subject ? targetName(subject.target) : impactTitle(subject);
}

async function blastPicture(subject: SymbolSubject, reach: Reach): Promise<Picture> {
  const blast = await askBlast(subject, reach, LIMIT);
  const starts = new Set([blast.root.target]);
  const { dependents, dependencies, collapsed, unresolved_calls } = blast;
  return {
    title: symbolName(blast.root.symbol),
    vertices: [
      vertex(blast.root),
      ...reached(dependents, "dependents", starts),
      ...reached(dependencies, "dependencies", starts),
    ],
    summary: dotted(
      reach.direction !== "dependencies" && share("Dependents", dependents, blast.total_dependents),
      reach.direction !== "dependents" &&
        share("Dependencies", dependencies, blast.total_dependencies),
      collapsed > 0 && `${collapsed} in generated or vendored code`,
      unresolved_calls > 0 && `${count(unresolved_calls, "unresolved call")} of this name`,
    ),
  };
}

async function impactPicture(subject: ChangesSubject, reach: Reach): Promise<Picture> {
  const impact = await askImpact(subject, reach, LIMIT);
  const { changed, dependents, tests, other_files } = impact;
  const starts = new Set(changed.map(({ target }) => target));
  const others = [...dependents, ...tests].filter(({ target }) => !starts.has(target));
  return {
    title: impactTitle(subject),
    vertices: [
      ...changed.map((symbol) => changedVertex(symbol, impact)),
      ...reached(others, "dependents", starts),
    ],
    summary: dotted(
      changed.length === 0 ? "No symbol has saved changes" : `Changed: ${changed.length}`,
      changed.length > 0 && share("Dependents", dependents, impact.total_dependents),
      changed.length > 0 && !reach.hideTests && share("Tests", tests, impact.total_tests),
      other_files.length > 0 && `${count(other_files.length, "other file")} changed`,
    ),
  };
}

/** Each hangs from the nearest symbol on its way that is drawn too. */
function reached(nodes: GraphNode[], side: Side, starts: Set<string>): Vertex[] {
  const byTarget = new Map(nodes.map((node) => [node.target, node]));
  // A symbol in a cycle is on both sides.
  const idOf = (target: string) => `${side} ${target}`;
  const startOf = ({ via }: GraphNode): string | null => {
    if (!via || starts.has(via.parent)) return via?.parent ?? null;
    const parent = byTarget.get(via.parent);
    return parent ? startOf(parent) : null;
  };
  return nodes.map((node) => {
    const nearest = node.path.findLastIndex((target) => byTarget.has(target));
    const parent = node.path[nearest];
    const isUse = side === "dependents" && node.via?.file === node.file;
    return {
      ...vertex(node),
      id: idOf(node.target),
      parent: parent ? idOf(parent) : startOf(node),
      side,
      line: (isUse && node.via?.line) || node.line,
      skipped: node.path.slice(nearest + 1).map(targetName),
    };
  });
}

function changedVertex(symbol: ChangedSymbol, impact: Impact): Vertex {
  const notes = impact.notes
    .filter((note) => note.reached.includes(symbol.target))
    .map(({ id, kind, text, status }) => ({ id, kind, text, status }));
  const { target, change } = symbol;
  // Another symbol may have been moved to where a removed one was.
  const isReplaced = impact.changed.some((other) => other !== symbol && other.target === target);
  const id = change === "removed" && isReplaced ? `removed ${target}` : target;
  return { ...vertex({ ...symbol, notes, confidence: "exact" }), id, change };
}

function vertex(
  node: Omit<ChangedSymbol, "change" | "was"> & Pick<GraphNode, "notes" | "confidence">,
): Vertex {
  const { target, symbol, kind, file, line, notes, test, confidence } = node;
  return {
    id: target,
    parent: null,
    side: "dependents",
    name: symbolName(symbol),
    kind,
    file,
    line,
    notes,
    likely: confidence === "likely",
    test,
    skipped: [],
  };
}

function share(heading: string, listed: GraphNode[], total: number): string {
  const part = listed.length < total ? `the nearest ${listed.length} of ` : "";
  return `${heading}: ${part}${total.toLocaleString("en")}`;
}
