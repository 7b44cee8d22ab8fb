//! Notes elsewhere that are about the same thing as some code or its notes.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::catalogue::{text_at, text_of};
use super::words;
use crate::Result;
use crate::api::ByMeaning;
use crate::notes::Notes;
use crate::notes::anchors::placed_astray;
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::store::StoredNote;
use crate::view::View;

/// Nobody asked for these, so they have to be closer than a good answer.
const MIN_SIMILARITY: f32 = 0.45;
/// Nor are they worth a long wait.
const PATIENCE: Duration = Duration::from_secs(1);
const MAX_OWN_NOTES: usize = 3;
const MAX_OWN_NOTE_BYTES: usize = 800;

/// Those of the candidates that are close to the `name` of a target or to its `own` notes, closest
/// first.
pub fn related_notes<'n>(
    view: &View,
    notes: &Notes,
    name: &str,
    own: &[&PlacedNote],
    candidates: Vec<&'n StoredNote>,
) -> Result<(Vec<&'n StoredNote>, ByMeaning)> {
    // One word, such as `run`, is the name of too many things.
    let name = Some(words::as_phrase(name)).filter(|phrase| phrase.contains(' '));
    let said = own.iter().take(MAX_OWN_NOTES).map(|placed| {
        let text = &placed.note.record.text;
        &text[..text.floor_char_boundary(MAX_OWN_NOTE_BYTES)]
    });
    let subjects = Vec::from_iter(name.as_deref().into_iter().chain(said));
    if subjects.is_empty() || candidates.is_empty() {
        return Ok((Vec::new(), ByMeaning::Unsuited));
    }
    let Some(meanings) = view.project.meanings(Some(PATIENCE)) else {
        return Ok((Vec::new(), ByMeaning::NoModel));
    };
    // The model reads the names that a note's code has now. For most, those are the ones it gives.
    let astray = placed_astray(view, notes)?;
    let astray = FxHashMap::from_iter(astray.iter().map(|placed| (&placed.note.id, placed)));
    let text = |StoredNote { id, record, .. }: &StoredNote| match astray.get(id) {
        Some(placed) => text_of(placed),
        None => text_at(record, record.anchors.iter().map(|anchor| &anchor.place)),
    };
    let prose = Vec::from_iter(candidates.iter().map(|note| text(note).prose()));
    let (similarities, by_meaning) =
        meanings.similarities(&subjects, &Vec::from_iter(prose.iter().map(String::as_str)));
    let scored = similarities.into_iter().zip(candidates);
    let mut close = Vec::from_iter(scored.filter(|(score, _)| *score >= Some(MIN_SIMILARITY)));
    close.sort_by(|left, right| right.0.partial_cmp(&left.0).unwrap_or(std::cmp::Ordering::Equal));
    Ok((close.into_iter().map(|(_, note)| note).collect(), by_meaning))
}
