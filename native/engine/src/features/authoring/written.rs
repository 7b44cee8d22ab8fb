//! The answer to a request that has written notes.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::NoteId;

use crate::api::{ErrorCode, Note};
use crate::notes::anchors::placed_where;
use crate::notes::anchors::placement::PlacedNote;
use crate::{Error, Result, Workspace};

/// Notes that have just been written.
pub fn present_written(workspace: &mut Workspace, ids: &[NoteId]) -> Result<Vec<Note>> {
    workspace.peek(|view, notes| {
        let wanted: FxHashSet<&NoteId> = ids.iter().collect();
        let placed = placed_where(view, notes, |note| wanted.contains(&note.id))?;
        let by_id: FxHashMap<&NoteId, &PlacedNote> =
            placed.iter().map(|each| (&each.note.id, each)).collect();
        ids.iter().filter_map(|id| by_id.get(id)).map(|each| each.present(view, notes)).collect()
    })
}

pub fn present_one_written(workspace: &mut Workspace, ids: &[NoteId]) -> Result<Note> {
    only(present_written(workspace, ids)?)
}

pub fn only(written: Vec<Note>) -> Result<Note> {
    written.into_iter().next().ok_or_else(|| {
        Error::new(
            ErrorCode::UnknownNote,
            "the note was written, but is gone again",
            "Check what else is changing .shadow/notes/.",
        )
    })
}
