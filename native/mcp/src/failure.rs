//! Errors and hints as a model reads them: they name tools, where the engine names commands.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};
use shadowgraph_engine::Error;

use crate::fitting::{MAX_REPLY, shrink};

/// Commands that are not here, such as `doctor`, are a person's to run.
const TOOLS_FOR_COMMANDS: &[(&str, &str)] = &[
    (r"`shadowgraph find NAME`", "find_symbol"),
    (r"`shadowgraph context`", "get_context"),
    (r"`shadowgraph packages` shows .*", "get_context takes a folder."),
    (r"Run `shadowgraph (?:notes|proposals)`", "Call recall"),
    (r"`shadowgraph diff [^`]*`", "review_note"),
    (r"`shadowgraph edit \S+ --keep ours`", "review_note action=edit, keep=`ours`"),
    (r"`shadowgraph (confirm|edit|move) [^`]*`", "review_note action=$1"),
    (r"`shadowgraph proposals drop ID`", "review_note action=delete"),
    (r"Give a new text, or an option such as .*", "Give text, title, severity, checks or keep."),
    (r"Make it a constraint with `--kind constraint`, or leave", "Leave"),
    (r"Run the command there, or with `-C [^`]*`", "It needs a ShadowGraph server of its own"),
    (r", or choose another workspace with -C", ""),
    (r"For a whole file, use `git diff`", "For a whole file, use git diff or get_impact"),
    (r"Give a note's id or a symbol\.", "Give a symbol."),
    (r"--(anchor|except|keep|kind|supersedes)\b", "$1"),
];

pub fn report(error: &Error) -> Value {
    let mut report = error.report();
    report.hint = naming_tools(&report.hint);
    let mut report = json!({ "error": report });
    shrink(&mut report, MAX_REPLY / 2);
    report
}

pub fn naming_tools(hint: &str) -> String {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let compile = |(pattern, _): &(&str, _)| Regex::new(pattern).expect("the pattern is valid");
        TOOLS_FOR_COMMANDS.iter().map(compile).collect()
    });
    PATTERNS.iter().zip(TOOLS_FOR_COMMANDS).fold(hint.to_owned(), |hint, (command, (_, tool))| {
        command.replace_all(&hint, *tool).into_owned()
    })
}
