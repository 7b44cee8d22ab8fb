//! What each client wants back from a hook.

use serde_json::{Value, json};
use shadowgraph_engine::api::Client;

/// Before a tool runs, Cursor lets a hook speak to the agent only by refusing.
pub fn can_inform(client: Client, event: &str) -> bool {
    client != Client::Cursor || !event.eq_ignore_ascii_case("preToolUse")
}

/// It neither allows nor refuses the tool, which stays the user's decision.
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
        // Copilot CLI reads the top level, and VS Code the inner one.
        Client::Vscode => json!({
            "decision": "block",
            "reason": message,
            "hookSpecificOutput": { "hookEventName": "Stop", "decision": "block", "reason": message },
        }),
    }
}

/// The model does not see it. Cursor has no such field, and logs stderr instead.
pub fn warn_user(client: Client, message: &str) -> Option<Value> {
    (client != Client::Cursor).then(|| json!({ "systemMessage": message }))
}
