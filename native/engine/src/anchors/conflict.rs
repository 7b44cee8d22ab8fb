//! A conflict as the API gives it.

use shadowgraph_notes::{CheckRecord, Conflict, NoteRecord, Side};

use crate::{api, checks, time};

/// Each part of a note but its text, and how to say what a side has there.
const PARTS: [(&str, fn(&NoteRecord) -> Vec<String>); 9] = [
    ("title", |note| note.title.iter().cloned().collect()),
    ("kind", |note| vec![note.kind.to_string()]),
    ("severity", |note| note.severity.iter().map(ToString::to_string).collect()),
    ("confidence", |note| note.confidence.iter().map(ToString::to_string).collect()),
    ("state", |note| vec![if note.archived { "archived" } else { "active" }.to_owned()]),
    ("checks", |note| note.checks.iter().map(|check| checks::describe(&check.rule)).collect()),
    ("baseline", |note| note.checks.iter().filter_map(baseline).collect()),
    ("anchors", |note| note.anchors.iter().map(|anchor| anchor.place.to_string()).collect()),
    ("confirmation", confirmations),
];

pub(super) fn present(Conflict { line, ours, theirs }: &Conflict) -> api::Conflict {
    let differing = || PARTS.iter().filter(|(_, say)| say(&ours.note) != say(&theirs.note));
    let side = |Side { label, note }: &Side| api::ConflictSide {
        label: label.clone(),
        text: note.text.clone(),
        details: differing()
            .map(|(part, say)| match say(note).join(", ") {
                said if said.is_empty() => format!("{part}: none"),
                said => format!("{part}: {said}"),
            })
            .collect(),
    };
    let text = (ours.note.text != theirs.note.text).then_some("text");
    api::Conflict {
        line: *line,
        parts: text
            .into_iter()
            .chain(differing().map(|(part, _)| *part))
            .map(String::from)
            .collect(),
        ours: side(ours),
        theirs: side(theirs),
    }
}

fn baseline(check: &CheckRecord) -> Option<String> {
    Some(format!("{} found", check.baseline.as_ref()?.found))
}

fn confirmations(note: &NoteRecord) -> Vec<String> {
    let confirmed = note.anchors.iter().filter_map(|anchor| anchor.confirmed.as_ref());
    confirmed
        .map(|each| {
            let by = each.by.as_deref().unwrap_or("someone");
            let at = each.at.map(|at| format!(" at {}", time::shown(at))).unwrap_or_default();
            format!("by {by}{at} ({:.12})", each.fingerprint.to_string())
        })
        .collect()
}
