//! The notes that do not apply to a target, but are on the same subject.

use rustc_hash::FxHashSet;

use super::bearing::Bearing;
use crate::Result;
use crate::api::{Context, Relation, State};
use crate::notes::Notes;
use crate::notes::anchors::placed_note;
use crate::notes::search::related::related_notes;
use crate::view::View;

const MAX_RELATED: usize = 3;

/// Leaves out the notes that `context` has already, on the target or on its neighbours.
pub fn add_related(
    view: &View,
    notes: &Notes,
    bearing: &[Bearing],
    context: &mut Context,
) -> Result<()> {
    let neighbours = context.dependents.iter().chain(&context.dependencies);
    let listed: FxHashSet<&str> = (bearing.iter().map(|(_, each)| each.note.id.as_str()))
        .chain(neighbours.flat_map(|node| &node.notes).map(|note| note.id.as_str()))
        .collect();
    let active = notes.store.notes.iter().filter(|note| note.state() == State::Active);
    let candidates = active.filter(|note| !listed.contains(note.id.as_str())).collect();
    let own = bearing.iter().filter(|(relation, _)| *relation == Relation::Own);
    let own = Vec::from_iter(own.map(|(_, each)| *each));
    let name = context.symbol.as_ref().and_then(|symbol| symbol.symbol.split_once(':'));
    let (related, by_meaning) =
        related_notes(view, notes, name.map_or("", |it| it.1), &own, candidates)?;
    let related = related.iter().take(MAX_RELATED);
    let related = related.map(|it| placed_note(view, notes, it.id.as_str())?.present(view, notes));
    (context.related, context.related_by_meaning) = (related.collect::<Result<_>>()?, by_meaning);
    Ok(())
}
