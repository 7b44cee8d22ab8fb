// Turns the engine's answers into what the page draws.

import type { Reach } from "../blast/reach";
import {
  askBlast,
  askImpact,
  type ChangesSubject,
  changesByRoot,
  impactTitle,
  type RootChanges,
  type Subject,
  type SymbolSubject,
} from "../blast/subject";
import { nameOnWay } from "../blast/ways";
import type { ChangedSymbol, Doubt, GraphNode, Impact } from "../engine/api";
import type { Roots } from "../engine/roots";
import { explain } from "../messages";
import { count, dotted, inGeneratedCode, nameOf } from "../wording";
import type { Picture, Side, Vertex } from "./protocol";

/** The most symbols to fetch each way. Groups keep that many readable. */
const LIMIT = 500;

/** A vertex whose id is only unique within its root. */
type LocalVertex = Omit<Vertex, "root">;

interface Part {
  vertices: LocalVertex[];
  summary: string;
  doubt: Doubt[];
}

export function pictureOf(roots: Roots, subject: Subject, reach: Reach): Promise<Picture> {
  return "target" in subject ? blastPicture(subject, reach) : impactPicture(roots, subject, reach);
}

async function blastPicture(subject: SymbolSubject, reach: Reach): Promise<Picture> {
  const blast = await askBlast(subject, reach, LIMIT);
  const starts = new Set([blast.root.target]);
  const { dependents, dependencies, collapsed } = blast;
  const vertices = [
    vertex(blast.root),
    ...reached(dependents, "dependents", starts),
    ...reached(dependencies, "dependencies", starts),
  ];
  return {
    title: nameOf(blast.root),
    vertices: inRoot(vertices, { folder: subject.root.uri.fsPath }),
    summary: dotted(
      reach.direction !== "dependencies" && share("Dependents", dependents, blast.total_dependents),
      reach.direction !== "dependents" &&
        share("Dependencies", dependencies, blast.total_dependencies),
      collapsed > 0 && inGeneratedCode(collapsed),
    ),
    doubt: blast.doubt,
  };
}

async function impactPicture(
  roots: Roots,
  subject: ChangesSubject,
  reach: Reach,
): Promise<Picture> {
  const partOf = async (changes: RootChanges) => {
    const name = roots.nameAmongOthers(changes.root);
    const { vertices, summary, doubt } = await impactPart(changes, reach).catch(
      (error): Part => ({
        vertices: [],
        summary: explain(error),
        doubt: [],
      }),
    );
    return {
      vertices: inRoot(vertices, { folder: changes.root.uri.fsPath, name }),
      summary: name ? `${name} — ${summary}` : summary,
      doubt,
    };
  };
  const parts = await Promise.all((await changesByRoot(roots, subject)).map(partOf));
  return {
    title: impactTitle(subject),
    vertices: parts.flatMap(({ vertices }) => vertices),
    summary: parts.map(({ summary }) => summary).join("; "),
    doubt: parts.flatMap(({ doubt }) => doubt),
  };
}

async function impactPart(changes: RootChanges, reach: Reach): Promise<Part> {
  const impact = await askImpact(changes, reach, LIMIT);
  const { changed, dependents, tests, other_files, uncompared, untraced } = impact;
  const starts = new Set(changed.map(({ target }) => target));
  const others = [...dependents, ...tests].filter(({ target }) => !starts.has(target));
  const [doubtful, ...more] = uncompared;
  return {
    vertices: [
      ...changed.map((symbol) => changedVertex(symbol, impact)),
      ...reached(others, "dependents", starts),
    ],
    summary: dotted(
      doubtful &&
        `${more.length > 0 ? count(uncompared.length, "file") : doubtful.file} could not be compared`,
      changed.length === 0 && !doubtful && "No symbol has saved changes",
      changed.length > 0 && `Changed: ${changed.length}`,
      changed.length > 0 && share("Dependents", dependents, impact.total_dependents),
      changed.length > 0 && !reach.hideTests && share("Tests", tests, impact.total_tests),
      impact.collapsed > 0 && inGeneratedCode(impact.collapsed),
      other_files.length > 0 && `${count(other_files.length, "other file")} changed`,
      untraced.length > 0 &&
        `Not traced: ${untraced.length > 1 ? count(untraced.length, "file") : untraced[0]}`,
    ),
    doubt: impact.doubt,
  };
}

/** Two roots can have the same target. */
function inRoot(vertices: LocalVertex[], root: Vertex["root"]): Vertex[] {
  const unique = (id: string) => `${root.folder} ${id}`;
  return vertices.map((each) => ({
    ...each,
    root,
    id: unique(each.id),
    parent: each.parent && unique(each.parent),
  }));
}

/** Each hangs from the nearest symbol on its way that is drawn too. */
function reached(nodes: GraphNode[], side: Side, starts: Set<string>): LocalVertex[] {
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
      skipped: node.path.slice(nearest + 1).map((step) => nameOnWay(node, step)),
    };
  });
}

function changedVertex(symbol: ChangedSymbol, impact: Impact): LocalVertex {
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
  node: Omit<ChangedSymbol, "change" | "was"> & Pick<GraphNode, "notes" | "confidence" | "reason">,
): LocalVertex {
  const { target, kind, file, line, notes, test, confidence, reason } = node;
  return {
    id: target,
    parent: null,
    side: "dependents",
    name: nameOf(node),
    kind,
    file,
    line,
    notes,
    likely: confidence === "likely",
    test,
    reason,
    skipped: [],
  };
}

function share(heading: string, listed: GraphNode[], total: number): string {
  const part = listed.length < total ? `the nearest ${listed.length} of ` : "";
  return `${heading}: ${part}${total.toLocaleString("en")}`;
}
