// `npm run build`: fills dist/ and generates the engine's TypeScript types.

import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { compile } from "json-schema-to-typescript";
import { ADDON, DIST, REPOSITORY } from "./paths";
import { output } from "./programs";

const PROFILES = {
  // The same selection as `cargo test --workspace`, so that the two share every compiled crate.
  debug: ["--workspace", "--all-targets"],
  release: ["--release", "--package", "shadowgraph-addon"],
};

export type Profile = keyof typeof PROFILES;

export function main(): Promise<void> {
  return build("debug");
}

export async function build(profile: Profile): Promise<void> {
  buildAddon(profile, ADDON);
  await generateTypes();
  await bundle();
}

export async function bundle(): Promise<void> {
  await esbuild.build({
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
  await esbuild.build({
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
}

export function buildAddon(profile: Profile, destination: string, features: string[] = []): void {
  const messages = output("cargo", [
    "build",
    "--message-format=json-render-diagnostics",
    ...PROFILES[profile],
    ...features.map((feature) => `--features=shadowgraph-addon/${feature}`),
  ]);
  mkdirSync(path.dirname(destination), { recursive: true });
  // Writing into a library that a running process has loaded would crash that process.
  rmSync(destination, { force: true });
  copyFileSync(builtLibrary(messages), destination);
}

/** Cargo knows the target folder and this platform's file names, so its word is taken. */
function builtLibrary(messages: string): string {
  const library = messages
    .trim()
    .split("\n")
    .flatMap((line) => (JSON.parse(line) as { filenames?: string[] }).filenames ?? [])
    .find((file) => /shadowgraph_addon\.(so|dylib|dll)$/.test(file));
  if (!library) throw new Error("Cargo built no addon library.");
  return library;
}

async function generateTypes(): Promise<void> {
  const addon: { schema(): object } = require(ADDON);
  const types = await compile(addon.schema(), "Api", {
    bannerComment: "// Generated from the engine's schema by `npm run build`. Do not edit.",
    additionalProperties: false,
  });
  writeFileSync(path.join(REPOSITORY, "extension/engine/api.d.ts"), types);
}
