//! Where each anchor is now, and whether its code has changed. Only the notes and the working tree
//! decide that, so the answer is the same in every clone.

mod by_name;
mod converted;
pub mod elsewhere;
mod following;
pub mod outside_code;
pub mod owners;
pub mod parts;
mod paths;
pub mod placement;
mod placer;
pub mod record;
pub mod settled;
pub mod status;
mod unmended;
mod vetting;
pub mod vicinity;

use shadowgraph_graph::SymbolId;
use shadowgraph_notes::RepoPath;

use self::placement::PlacedNote;
use self::placer::Placer;
use self::vicinity::Vicinity;
use super::Notes;
use super::store::StoredNote;
use super::store::anchor_index::AnchorIndex;
use crate::Result;
use crate::api::State;
use crate::view::View;
use crate::view::counterparts::may_have_counterparts;

/// The active notes, oldest first.
pub fn placed_notes<'w>(view: &View, notes: &'w Notes) -> Result<Vec<PlacedNote<'w>>> {
    placed_where(view, notes, |note| note.state() == State::Active)
}

/// Archived and pending ones too.
pub fn all_placed_notes<'w>(view: &View, notes: &'w Notes) -> Result<Vec<PlacedNote<'w>>> {
    placer_of(view, notes).place_all()
}

/// The notes, in any state, that have an anchor in or last in one of the files, and perhaps a
/// few more. Oldest first. The rest are not placed, so this stays quick however many there are.
pub fn placed_in<'w, 'p>(
    view: &View,
    notes: &'w Notes,
    files: impl IntoIterator<Item = &'p RepoPath>,
) -> Result<Vec<PlacedNote<'w>>> {
    let placer = placer_of(view, notes);
    placer.place(placer.notes_near(files.into_iter().collect())?)
}

/// In the order of the workspace's notes.
pub fn placed_where<'w>(
    view: &View,
    notes: &'w Notes,
    test: impl Fn(&StoredNote) -> bool,
) -> Result<Vec<PlacedNote<'w>>> {
    let all = &notes.store.notes;
    placer_of(view, notes).place((0..all.len()).filter(|&index| test(&all[index])).collect())
}

pub fn placed_note<'w>(view: &View, notes: &'w Notes, id: &str) -> Result<PlacedNote<'w>> {
    let wanted = notes.store.find(id)?;
    let found = placed_where(view, notes, |note| std::ptr::eq(note, wanted))?.pop();
    Ok(found.unwrap_or(PlacedNote { note: wanted, anchors: Vec::new() }))
}

/// Where these notes would be if they were all that the workspace had.
pub fn place_alone<'n>(view: &View, notes: &'n [StoredNote]) -> Result<Vec<PlacedNote<'n>>> {
    place_among(view, notes, |_| true)
}

/// The same, but only for those that pass the test.
pub fn place_among<'n>(
    view: &View,
    notes: &'n [StoredNote],
    test: impl Fn(&StoredNote) -> bool,
) -> Result<Vec<PlacedNote<'n>>> {
    let chosen = (0..notes.len()).filter(|&index| test(&notes[index])).collect();
    Placer { view, notes, index: &AnchorIndex::new(notes), settled: None }.place(chosen)
}

fn placer_of<'v, 'n: 'v>(view: &'v View, notes: &'n Notes) -> Placer<'v, 'n> {
    let Notes { store, settled, .. } = notes;
    Placer { view, notes: &store.notes, index: store.anchors(), settled: Some(settled) }
}

/// The notes whose anchors may now have other names than they give, and perhaps a few more.
pub fn placed_astray<'w>(view: &View, notes: &'w Notes) -> Result<Vec<PlacedNote<'w>>> {
    let placer = placer_of(view, notes);
    placer.place(placer.notes_astray()?)
}

/// The active notes that are on these symbols or their counterparts, among others.
pub fn active_notes_around<'w>(
    view: &View,
    notes: &'w Notes,
    symbols: impl Iterator<Item = SymbolId>,
) -> Result<Vec<PlacedNote<'w>>> {
    active_notes_in(view, notes, &Vicinity::of(view, notes, symbols)?, |_| false)
}

/// The active notes that are in the vicinity, and those that pass the test. Oldest first.
pub fn active_notes_in<'w>(
    view: &View,
    notes: &'w Notes,
    vicinity: &Vicinity,
    test: impl Fn(&StoredNote) -> bool,
) -> Result<Vec<PlacedNote<'w>>> {
    let (placer, all) = (placer_of(view, notes), &notes.store.notes);
    let Some(files) = vicinity.files() else { return placed_notes(view, notes) };
    let near = placer.notes_near(files)?;
    let is_wanted = |index: &usize| {
        let note = &all[*index];
        note.state() == State::Active
            && (near.binary_search(index).is_ok()
                || vicinity.has_folder_of(view, note)
                || test(note))
    };
    placer.place((0..all.len()).filter(is_wanted).collect())
}

/// Like `placed_in`, but with the notes on any counterparts of the file's symbols.
pub fn placed_around<'w>(
    view: &View,
    notes: &'w Notes,
    file: &RepoPath,
) -> Result<Vec<PlacedNote<'w>>> {
    match may_have_counterparts(view, file)? {
        true => all_placed_notes(view, notes),
        false => placed_in(view, notes, [file]),
    }
}
