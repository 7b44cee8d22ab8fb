//! Errors as a model reads them.

use serde_json::{Value, json};
use shadowgraph_engine::Error;

use crate::fitting::{MAX_REPLY, shrink};

/// Where the engine's hints name a command, and what to say to a model instead.
const TOOLS_FOR_COMMANDS: &[(&str, &str)] = &[("`shadowgraph find NAME`", "`find_symbol`")];

pub fn report(error: &Error) -> Value {
    let mut report = error.report();
    report.hint = naming_tools(&report.hint);
    let mut report = json!({ "error": report });
    shrink(&mut report, MAX_REPLY / 2);
    report
}

pub fn naming_tools(hint: &str) -> String {
    let replace = |hint: String, (command, tool): &(&str, &str)| hint.replace(command, tool);
    TOOLS_FOR_COMMANDS.iter().fold(hint.to_owned(), replace)
}
