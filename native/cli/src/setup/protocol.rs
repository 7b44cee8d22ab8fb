//! What each client sends a hook, and wants back.

use serde_json::{Value, json};
use shadowgraph_engine::api::Client;

/// Parts of the names of tools that change files. VS Code calls a hook for every tool.
const EDITING: [&str; 7] = ["edit", "write", "replace", "create", "patch", "insert", "delete"];
const PATH_KEYS: [&str; 5] = ["file_path", "filePath", "path", "notebook_path", "files"];
const PATCH_HEADERS: [&str; 3] = ["*** Update File: ", "*** Add File: ", "*** Delete File: "];

pub struct Event(pub Value);

impl Event {
    pub fn conversation(&self) -> &str {
        self.text(&["/session_id", "/sessionId", "/conversation_id"])
    }

    /// Empty if the client does not say.
    pub fn folder(&self) -> &str {
        self.text(&["/cwd", "/workspace_roots/0"])
    }

    /// Whether the turn was interrupted, or only went on because of a hook.
    pub fn must_end(&self) -> bool {
        self.0["stop_hook_active"] == true
            || self.0["loop_count"].as_u64() > Some(0)
            || self.0["status"].as_str().is_some_and(|status| status != "completed")
    }

    pub fn is_edit(&self) -> bool {
        let tool = self.text(&["/tool_name"]).to_lowercase();
        !tool.starts_with("mcp") && EDITING.iter().any(|word| tool.contains(word))
    }

    pub fn files(&self) -> Vec<String> {
        let mut files = Vec::new();
        collect_files(&self.0["tool_input"], false, &mut files);
        files
    }

    fn text(&self, pointers: &[&str]) -> &str {
        let mut texts = pointers.iter().filter_map(|pointer| self.0.pointer(pointer)?.as_str());
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }
}

/// It neither allows nor refuses the edit, which stays the user's decision.
pub fn inform(client: Client, message: &str) -> Value {
    match client {
        Client::Cursor => json!({ "additional_context": message }),
        _ => {
            json!({ "hookSpecificOutput": { "hookEventName": "PreToolUse", "additionalContext": message } })
        }
    }
}

pub fn carry_on(client: Client, message: &str) -> Value {
    match client {
        Client::Cursor => json!({ "followup_message": message }),
        Client::Claude | Client::Codex => json!({ "decision": "block", "reason": message }),
        Client::Vscode => json!({
            "hookSpecificOutput": { "hookEventName": "Stop", "decision": "block", "reason": message },
        }),
    }
}

fn collect_files(input: &Value, is_path: bool, files: &mut Vec<String>) {
    match input {
        Value::String(path) if is_path => files.push(path.clone()),
        Value::String(patch) if patch.contains("*** Begin Patch") => {
            let named = |line: &str| {
                PATCH_HEADERS
                    .iter()
                    .find_map(|header| Some(line.strip_prefix(header)?.trim().to_owned()))
            };
            files.extend(patch.lines().filter_map(named));
        }
        Value::Array(items) => items.iter().for_each(|item| collect_files(item, is_path, files)),
        Value::Object(fields) => {
            for (key, value) in fields {
                collect_files(value, PATH_KEYS.contains(&key.as_str()), files);
            }
        }
        _ => {}
    }
}
