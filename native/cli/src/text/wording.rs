//! Phrases that several layouts share.

use std::fmt::Display;

use indicatif::HumanCount;
use shadowgraph_engine::api::{Note, NoteSummary, Verdict, Violation};

/// `1 note` or `1,200 notes`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// `Dependents (3)`, or `Dependents (50 of 1,200)` if not all are listed.
pub fn heading(title: impl Display, listed: usize, total: u32) -> String {
    match (listed as u64, u64::from(total)) {
        (listed, total) if listed < total => {
            format!("{title} ({} of {})", HumanCount(listed), HumanCount(total))
        }
        (listed, _) => format!("{title} ({})", HumanCount(listed)),
    }
}

/// `thought` or `critical constraint`.
pub fn kind(note: &Note) -> String {
    match note.severity {
        Some(severity) => format!("{severity} {}", note.kind),
        None => note.kind.to_string(),
    }
}

pub fn summary_kind(note: &NoteSummary) -> String {
    if note.private { format!("private {}", note.kind) } else { note.kind.to_string() }
}

/// A violation in full, for a reader who sees nothing else.
pub fn explanation(Violation { offence, text, hint, inherited, .. }: &Violation) -> String {
    let calls =
        offence.path.iter().map(|step| format!("\n→ {} ({}:{})", step.name, step.file, step.line));
    let origin = if *inherited { " (inherited from the base)" } else { "" };
    let what = format!("{}{origin}{}", offence.message, calls.collect::<String>());
    let parts = [&what, text, hint].into_iter().filter(|part| !part.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join("\n\n")
}

/// A code host knows files by their path from the top of the checkout.
pub fn in_checkout(verdict: &Verdict, file: &str) -> String {
    if verdict.prefix.is_empty() { file.to_owned() } else { format!("{}/{file}", verdict.prefix) }
}

pub fn short_commit(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

pub fn unresolved_calls(number: u32) -> String {
    let calls = count(number, "call");
    format!("{calls} of the same name could not be resolved, and may reach it too.")
}

pub const LIST_ALL: &str = "Pass `--limit 0` to list them all.";
