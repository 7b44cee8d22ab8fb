//! Notes that say much the same as a text.

use rustc_hash::FxHashSet;

use super::words;
use crate::Result;
use crate::api::{DuplicatesRequest, Note};
use crate::notes::Notes;
use crate::notes::anchors::placed_notes;
use crate::view::View;
use crate::view::target::find_target;

/// The share of their words that two texts must have in common.
const MIN_LIKENESS: f64 = 0.6;
/// Words count as one if they start alike, as `retry` and `retries` do.
const STEM_LETTERS: usize = 4;
const MAX_DUPLICATES: usize = 5;

/// The most alike first.
pub fn duplicates(view: &View, notes: &Notes, request: &DuplicatesRequest) -> Result<Vec<Note>> {
    let wanted = stems(&request.text);
    let place = find_target(view, &request.target)?.place();
    let mut alike = Vec::new();
    for placed in placed_notes(view, notes)? {
        let is_there = placed.anchors.iter().any(|anchor| anchor.place == place)
            || placed.anchors.is_empty() && place.path().is_root();
        if is_there {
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
