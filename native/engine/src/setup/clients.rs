//! Where each client keeps a project's servers, hooks and instructions, and in what form.

use serde_json::{Value, json};

use crate::api::Client;

/// The name of the server, and of the program on the PATH.
pub(super) const NAME: &str = "shadowgraph";

/// The first index of a large repository takes longer than some clients wait by default.
const HOOK_SECONDS: u32 = 120;

pub(super) const INSTRUCTIONS: &str = "\
## ShadowGraph

This repository keeps the reasons for its code as ShadowGraph notes, behind the `shadowgraph` MCP
server. Call `orient` when you start, `get_context` before you change a symbol, and `recall` when you
wonder why something is as it is. After editing, call `check_drift` and `validate_constraints`, and
put right what they report. When you make a choice whose reason the code does not show, record it
with `add_thought`. Do not edit the files in `.shadow/` yourself.
";

pub(super) enum Addition {
    /// Merged into what is there.
    Json(Value),
    /// A table for the server.
    Toml,
    Instructions,
}

pub(super) struct Profile {
    pub files: [(&'static str, Addition); 3],
    pub next_step: &'static str,
}

pub(super) fn profile(client: Client) -> Profile {
    let command = |event: &str| format!("{NAME} hook {event} --client {client}");
    let run =
        |event| json!({ "type": "command", "command": command(event), "timeout": HOOK_SECONDS });
    let grouped = |edits: &str| {
        Addition::Json(json!({ "hooks": {
            "PreToolUse": [{ "matcher": edits, "hooks": [run("before-edit")] }],
            "Stop": [{ "hooks": [run("end-turn")] }],
        }}))
    };
    let server = |key: &str, args: &[&str]| {
        Addition::Json(json!({ key: { NAME: { "type": "stdio", "command": NAME, "args": args } } }))
    };
    // Editors need not start a server in the project's folder.
    let in_folder = ["-C", "${workspaceFolder}", "mcp"];
    match client {
        Client::Claude => Profile {
            files: [
                (".mcp.json", server("mcpServers", &["mcp"])),
                (".claude/settings.json", grouped("Edit|Write|MultiEdit|NotebookEdit")),
                ("CLAUDE.md", Addition::Instructions),
            ],
            next_step: "Start Claude Code again, and approve the project's server.",
        },
        Client::Cursor => {
            // Cursor's `preToolUse` can speak to the agent only by refusing. A read comes before an edit.
            let hooks = json!({ "version": 1, "hooks": {
                "postToolUse": [{ "command": command("before-edit"), "matcher": "Read|Write", "timeout": HOOK_SECONDS }],
                "stop": [{ "command": command("end-turn"), "timeout": HOOK_SECONDS }],
            }});
            Profile {
                files: [
                    (".cursor/mcp.json", server("mcpServers", &in_folder)),
                    (".cursor/hooks.json", Addition::Json(hooks)),
                    ("AGENTS.md", Addition::Instructions),
                ],
                next_step: "Switch the server on in Cursor's MCP settings.",
            }
        }
        Client::Vscode => {
            let hooks = json!({ "hooks": { "PreToolUse": [run("before-edit")], "Stop": [run("end-turn")] } });
            Profile {
                files: [
                    (".vscode/mcp.json", server("servers", &in_folder)),
                    (".github/hooks/shadowgraph.json", Addition::Json(hooks)),
                    (".github/copilot-instructions.md", Addition::Instructions),
                ],
                next_step: "The extension offers the same server. If you have it, switch one of the two off under \"MCP: List Servers\".",
            }
        }
        Client::Codex => Profile {
            files: [
                (".codex/config.toml", Addition::Toml),
                (".codex/hooks.json", grouped("apply_patch|Edit|Write")),
                ("AGENTS.md", Addition::Instructions),
            ],
            next_step: "Start Codex again, and trust the project and its hooks.",
        },
    }
}
