//! The version at which this client last read each note. Its edits start from there.

use std::collections::BTreeMap;

use serde_json::Value;
use shadowgraph_engine::Workspace;

/// By id.
pub type SeenNotes = BTreeMap<String, String>;

/// Takes in every note that a reply shows.
pub fn record(seen: &mut SeenNotes, reply: &Value, workspace: &Workspace) {
    match reply {
        Value::Array(items) => items.iter().for_each(|item| record(seen, item, workspace)),
        Value::Object(fields) => {
            if let (Some(id), Some(text)) = (reply["id"].as_str(), reply["text"].as_str())
                // The change may be in what was cut off.
                && !(text.ends_with('…') && seen.contains_key(id))
                && let Some(version) = workspace.version_of(id)
            {
                seen.insert(id.to_owned(), version);
            }
            fields.values().for_each(|field| record(seen, field, workspace));
        }
        _ => {}
    }
}
