//! Tells the id of a note from a target, where a request takes either.

use super::Notes;
use super::store::StoredNote;
use crate::api::{Action, ErrorCode};
use crate::view::View;
use crate::view::target::find_target;
use crate::{Error, Result};

/// A prefix shorter than this is taken for a target, if there is one of that name.
const UNMISTAKABLE_ID_LENGTH: usize = 6;

/// None if `subject` is a target and not an id.
pub fn note_named<'n>(
    view: &View,
    notes: &'n Notes,
    subject: &str,
) -> Result<Option<&'n StoredNote>> {
    match notes.store.try_find(subject) {
        Ok(None) => Ok(None),
        _ if subject.len() < UNMISTAKABLE_ID_LENGTH && find_target(view, subject).is_ok() => {
            Ok(None)
        }
        found => found,
    }
}

/// For a subject that is neither.
pub fn neither_note_nor_target(subject: &str, error: Error) -> Error {
    let is_bare = subject.chars().all(|each| each.is_ascii_alphanumeric());
    match is_bare && error.code() == ErrorCode::UnknownTarget && !error.has_candidates() {
        true => Error::new(
            ErrorCode::UnknownNote,
            format!("`{subject}` is not the id of a note, nor a symbol, file or folder"),
            Action::ListNotes,
        ),
        false => error,
    }
}
