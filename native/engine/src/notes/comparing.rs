//! How two versions of a note differ, in words.

use shadowgraph_notes::{AnchorRecord, CheckRecord, NoteRecord};
use shadowgraph_syntax::Watch;

use super::checks::wording::describe_check;

pub type Wording = fn(&NoteRecord) -> Vec<String>;

/// Each part of a note but its text and confirmations, and how to say what a version has there.
pub const PARTS: [(&str, Wording); 8] = [
    ("kind", |note| vec![note.kind.to_string()]),
    ("severity", |note| words(note.severity_in_force())),
    ("confidence", |note| words(note.confidence)),
    ("state", |note| words([if note.archived { "archived" } else { "active" }])),
    ("title", |note| words(&note.title)),
    ("supersedes", |note| words(&note.supersedes)),
    ("checks", |note| words(note.checks.iter().map(check))),
    ("anchors", |note| words(note.anchors.iter().map(anchor))),
];

/// Such as `severity: critical → low`. The text and the confirmations are left out.
pub fn details(old: &NoteRecord, new: &NoteRecord) -> Vec<String> {
    let only_in = |own: &[String], other: &[String]| {
        let rest = words(own.iter().filter(|each| !other.contains(each)));
        (!rest.is_empty()).then(|| rest.join(", "))
    };
    let describe = |(part, say): &(&str, Wording)| {
        let (old, new) = (say(old), say(new));
        match (only_in(&old, &new), only_in(&new, &old)) {
            (Some(old), Some(new)) => Some(format!("{part}: {old} → {new}")),
            (Some(old), None) => Some(format!("{part}: removed {old}")),
            (None, Some(new)) => Some(format!("{part}: added {new}")),
            (None, None) => None,
        }
    };
    PARTS.iter().filter_map(describe).collect()
}

fn words(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn check(check: &CheckRecord) -> String {
    let summary = check.summary.as_ref().map(|summary| format!(" ({summary})"));
    describe_check(&check.rule) + &summary.unwrap_or_default()
}

fn anchor(anchor: &AnchorRecord) -> String {
    format!("{}{}", anchor.place, if anchor.watch == Watch::All { " (watching all)" } else { "" })
}
