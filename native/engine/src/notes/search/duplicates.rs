//! Notes that say much the same as a text.

use rustc_hash::FxHashSet;

use super::words;
use crate::Result;
use crate::api::Note;
use crate::notes::Notes;
use crate::notes::anchors::{placed_note, placed_notes};
use crate::view::View;

/// The share of their words that two texts must have in common.
const MIN_LIKENESS: f64 = 0.6;
/// Words count as one if they start alike, as `retry` and `retries` do.
const STEM_LETTERS: usize = 4;
const MAX_DUPLICATES: usize = 5;

/// The other active notes at the place of its first anchor, the most alike first.
pub fn near_duplicates(view: &View, notes: &Notes, of: &Note) -> Result<Vec<Note>> {
    let wanted = stems(&of.text);
    let own = placed_note(view, notes, &of.id)?;
    let place = own.anchors.first().map(|anchor| &anchor.place);
    let mut alike = Vec::new();
    for placed in placed_notes(view, notes)? {
        let is_there = placed.anchors.iter().any(|anchor| Some(&anchor.place) == place)
            || placed.anchors.is_empty() && place.is_none();
        let id = Some(&placed.note.id);
        if is_there && id != Some(&own.note.id) && id != own.note.record.supersedes.as_ref() {
            alike.push((likeness(&wanted, &stems(&placed.note.record.text)), placed));
        }
    }
    alike.retain(|(likeness, _)| *likeness >= MIN_LIKENESS);
    alike.sort_by(|left, right| right.0.total_cmp(&left.0));
    alike.iter().take(MAX_DUPLICATES).map(|(_, placed)| placed.present(view, notes)).collect()
}

fn stems(text: &str) -> FxHashSet<String> {
    words::terms(text).iter().map(|term| term.word.chars().take(STEM_LETTERS).collect()).collect()
}

fn likeness(left: &FxHashSet<String>, right: &FxHashSet<String>) -> f64 {
    2.0 * left.intersection(right).count() as f64 / (left.len() + right.len()).max(1) as f64
}
