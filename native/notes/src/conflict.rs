//! A note of which two branches changed the same part.

use crate::{AnchorRecord, Kind, NoteRecord};

#[derive(Debug, Clone, PartialEq)]
pub struct Conflict {
    /// Of the first marker.
    pub line: u32,
    pub ours: Side,
    pub theirs: Side,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Side {
    pub label: String,
    pub note: NoteRecord,
}

impl Conflict {
    /// The note that loses nothing: both texts, every anchor and check, and the stricter rule.
    /// Where only one value fits, it is ours.
    pub fn both(&self) -> NoteRecord {
        let (mut note, theirs) = (self.ours.note.clone(), self.theirs.note.clone());
        note.text = join(&note.text, &theirs.text, "\n\n");
        note.title = match (note.title, &theirs.title) {
            (Some(ours), Some(theirs)) => Some(join(&ours, theirs, " / ")),
            (ours, theirs) => ours.or(theirs.clone()),
        };
        if theirs.kind == Kind::Constraint {
            note.severity =
                note.severity_in_force().into_iter().chain(theirs.severity_in_force()).min();
            (note.kind, note.confidence) = (Kind::Constraint, None);
        }
        note.archived &= theirs.archived;
        note.supersedes = note.supersedes.or(theirs.supersedes);
        if theirs.edited > note.edited {
            (note.edited, note.edited_by) = (theirs.edited, theirs.edited_by);
        }
        for check in theirs.checks {
            if note.checks.iter().all(|ours| ours.rule != check.rule) {
                note.checks.push(check);
            }
        }
        for anchor in theirs.anchors {
            // One confirmation in two places is an anchor that each side synced.
            let is_same = |ours: &AnchorRecord| {
                ours.place == anchor.place
                    || ours.confirmed.is_some() && ours.confirmed == anchor.confirmed
            };
            if !note.anchors.iter().any(is_same) {
                note.anchors.push(anchor);
            }
        }
        note
    }
}

fn join(ours: &str, theirs: &str, gap: &str) -> String {
    if ours == theirs { ours.to_owned() } else { [ours, theirs].join(gap) }
}
