// `npm run build`: fills dist/ and generates the engine's TypeScript types.

import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { compile } from "json-schema-to-typescript";
import { ADDON, DIST, REPOSITORY } from "./paths";
import { output } from "./programs";

/** What to ask of Cargo. */
export type Recipe = string[];

/** The same selection as `cargo test --workspace`, so that the two share every compiled crate. */
export const DEBUG: Recipe = ["build", "--workspace", "--all-targets"];

const SHIPPED = ["--release", "--locked", "--package=shadowgraph-addon", "--package=shadowgraph"];

/** With a version of glibc, for Linux systems as old as that. That needs cargo-zigbuild. */
export function release(glibc?: string): Recipe {
  if (!glibc) return ["build", ...SHIPPED];
  const host = output("rustc", ["--print", "host-tuple"]).trim();
  if (!host.endsWith("-linux-gnu") || !/^2\.\d+$/.test(glibc)) {
    throw new Error("--glibc takes a version such as 2.28, and works only on Linux with glibc.");
  }
  return ["zigbuild", `--target=${host}.${glibc}`, ...SHIPPED];
}

export async function main(): Promise<void> {
  await build(DEBUG);
}

export interface Build {
  /** The command-line program, which is built along with the addon. */
  program: string;
  /** The source files that went into the scripts and styles. */
  bundled: string[];
}

export async function build(recipe: Recipe): Promise<Build> {
  const artifacts = buildAddon(recipe, ADDON);
  await generateTypes();
  return { program: findProgram(artifacts), bundled: await bundle() };
}

async function bundle(): Promise<string[]> {
  const host = await esbuild.build({
    metafile: true,
    absWorkingDir: REPOSITORY,
    entryPoints: {
      extension: "extension/main.ts",
      indexer: "extension/engine/indexer.ts",
      cli: "extension/cli.ts",
    },
    outdir: DIST,
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const page = await esbuild.build({
    metafile: true,
    absWorkingDir: REPOSITORY,
    entryPoints: [
      { in: "extension/graph/page/main.ts", out: "graph" },
      { in: "extension/graph/page/page.css", out: "graph" },
    ],
    outdir: DIST,
    bundle: true,
    minify: true,
    target: "es2022",
  });
  return [host, page].flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/** Returns all that Cargo built. It knows the target folder and this platform's file names. */
export function buildAddon(recipe: Recipe, destination: string): string[] {
  const artifacts = output("cargo", [...recipe, "--message-format=json-render-diagnostics"])
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as { filenames?: string[] }).filenames ?? []);
  mkdirSync(path.dirname(destination), { recursive: true });
  // Writing into a library that a running process has loaded would crash that process.
  rmSync(destination, { force: true });
  copyFileSync(find(artifacts, /shadowgraph_addon\.(so|dylib|dll)$/), destination);
  return artifacts;
}

export function findProgram(artifacts: string[]): string {
  return find(artifacts, /[\\/]shadowgraph(\.exe)?$/);
}

function find(artifacts: string[], name: RegExp): string {
  const found = artifacts.find((file) => name.test(file));
  if (!found) throw new Error(`Cargo built nothing that matches ${name}.`);
  return found;
}

async function generateTypes(): Promise<void> {
  const addon: { schema(): object } = require(ADDON);
  const types = await compile(addon.schema(), "Api", {
    bannerComment: "// Generated from the engine's schema by `npm run build`. Do not edit.",
    additionalProperties: false,
  });
  writeFileSync(path.join(REPOSITORY, "extension/engine/api.d.ts"), types);
}
