//! What a note's fields may hold.

use shadowgraph_notes::{Certainty, Kind, NoteRecord, Place, Severity, format};
use shadowgraph_syntax::Watch;

use super::store::MAX_TEXT_BYTES;
use crate::api::{self, Action, ErrorCode, NoteKind};
use crate::hint::Hint;
use crate::{Error, Result};

pub fn checked_text(text: &str) -> Result<String> {
    match format::normalize_text(text) {
        text if text.is_empty() => Err(Error::new(
            ErrorCode::EmptyNote,
            "the note's text is empty",
            "Write a sentence on why the code is as it is.",
        )),
        text if text.len() > MAX_TEXT_BYTES => Err(Error::bad_value(
            format!("the note's text is over {} KB", MAX_TEXT_BYTES >> 10),
            "Put it in a document, and link to that from the note.",
        )),
        // Git would take the file for binary, and no longer merge it.
        text if text.contains('\0') => Err(Error::bad_value(
            "the note's text has a NUL character",
            "Remove it. If the text came from a file, save that as UTF-8.",
        )),
        text => Ok(text),
    }
}

pub fn checked_severity(
    kind: Kind,
    given: Option<api::Severity>,
    before: Option<Severity>,
) -> Result<Option<Severity>> {
    match (kind, given) {
        (Kind::Constraint, _) => Ok(given.map(Into::into).or(before).or(Some(Severity::USUAL))),
        (_, None) => Ok(None),
        (_, Some(_)) => Err(Error::bad_value(
            format!("a {kind} has no severity"),
            Hint::new("Leave the severity out.", Action::ChangeKind { to: NoteKind::Constraint }),
        )),
    }
}

pub fn checked_confidence(
    kind: Kind,
    given: Option<api::Certainty>,
    before: Option<Certainty>,
) -> Result<Option<Certainty>> {
    match (kind.has_confidence(), given) {
        (true, _) => Ok(given.map(Into::into).or(before).or(Some(Certainty::Medium))),
        (_, None) => Ok(None),
        (_, Some(_)) => Err(Error::bad_value(
            format!("a {kind} has no confidence"),
            Hint::new("Leave the confidence out.", Action::ChangeKind { to: NoteKind::Decision }),
        )),
    }
}

pub fn one_line(title: &str) -> Option<String> {
    Some(title.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|title| !title.is_empty())
}

/// What a further anchor of this note watches. A folder's anchor has no say, as it watches nothing.
pub fn usual_watch(record: &NoteRecord) -> Watch {
    let first = record.anchors.iter().find(|anchor| !matches!(anchor.place, Place::Folder(_)));
    first.map_or(watch(record.kind == Kind::Constraint), |first| first.watch)
}

pub fn watch(all: bool) -> Watch {
    if all { Watch::All } else { Watch::Default }
}
