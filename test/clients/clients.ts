// How each real client is pointed at a scripted model, and what its tools are called.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CACHE } from "../../scripts/paths";
import type { Call } from "./model";

export const INSTALLED = path.join(CACHE, "clients");

const PROMPT = "Do the task.";
const MADE_UP_KEY = "not-a-key";

export interface Client {
  name: string;
  npmPackage: string;
  /** Its name for `shadowgraph setup`. */
  setup: string;
  /** A script for Node, in its package. */
  entry: string;
  /** The scratch project is trusted, as its user would after `setup`. */
  start(url: string, home: string): { args: string[]; env: Record<string, string> };
  read(file: string): Call;
  shell(command: string): Call;
  /** Replaces one whole line. */
  edit(file: string, from: string, to: string): Call;
}

export const CLAUDE: Client = {
  name: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  setup: "claude",
  entry: "cli-wrapper.cjs",
  start: (url) => ({
    args: ["--print", PROMPT, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: MADE_UP_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),
  read: (file_path) => ({ tool: "Read", input: { file_path } }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  edit: (file_path, old_string, new_string) => ({
    tool: "Edit",
    input: { file_path, old_string, new_string },
  }),
};

export const CODEX: Client = {
  name: "Codex",
  npmPackage: "@openai/codex",
  setup: "codex",
  entry: "bin/codex.js",
  start(url, home) {
    mkdirSync(path.join(home, ".codex"), { recursive: true });
    writeFileSync(
      path.join(home, ".codex/config.toml"),
      `model = "gpt-5.5"
      model_provider = "scripted"
      check_for_update_on_startup = false
      analytics.enabled = false
      features.plugins = false
      model_providers.scripted = { name = "Scripted", base_url = "${url}/v1" }`,
    );
    // Only its interactive screen can approve a hook.
    const trust = ["--trust", "--dangerously-bypass-hook-trust"];
    return { args: ["exec", ...trust, "--sandbox", "workspace-write", PROMPT], env: {} };
  },
  read: (file) => CODEX.shell(`sed -n '1,200p' ${file}`),
  shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  edit: (file, from, to) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`,
  }),
};

export const COPILOT: Client = {
  name: "Copilot CLI",
  npmPackage: "@github/copilot",
  setup: "vscode",
  entry: "npm-loader.js",
  start: (url) => ({
    args: ["--trust-folder", "--allow-all-tools", "--prompt", PROMPT],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_API_KEY: MADE_UP_KEY,
      COPILOT_MODEL: "claude-sonnet-4.5",
    },
  }),
  read: (path) => ({ tool: "view", input: { path } }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
};

export const CLIENTS = [CLAUDE, CODEX, COPILOT];
