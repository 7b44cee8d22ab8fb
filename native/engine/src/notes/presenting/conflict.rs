//! A conflict as the API gives it.

use shadowgraph_notes::{CheckRecord, Conflict, NoteRecord, Side};

use crate::api;
use crate::base::time;
use crate::notes::comparing::{PARTS, Wording};

/// What a confirmation changes.
const RECORDED: [(&str, Wording); 2] = [
    ("baseline", |note| note.checks.iter().filter_map(baseline).collect()),
    ("confirmation", confirmations),
];

pub(super) fn present(Conflict { line, ours, theirs }: &Conflict) -> api::Conflict {
    let differing =
        || PARTS.iter().chain(&RECORDED).filter(|(_, say)| say(&ours.note) != say(&theirs.note));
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
