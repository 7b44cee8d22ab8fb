//! Archiving and deleting notes.

use super::written::present_one_written;
use crate::api::{Action, ArchiveRequest, Note, NoteRequest, State};
use crate::notes::anchors::placed_note;
use crate::notes::changes::Changes;
use crate::{Error, Result, Workspace};

pub fn archive(workspace: &mut Workspace, request: ArchiveRequest) -> Result<Note> {
    let (ids, ()) = workspace.change(|_, notes| {
        let mut note = notes.store.find(&request.id)?.clone();
        if note.state() == State::Pending {
            return Err(Error::bad_value(
                format!("note {} is still a proposal", note.id),
                Action::DropProposal { id: note.id.to_string() },
            ));
        }
        note.record.archived = !request.restore;
        Ok((Changes { written: vec![note], ..Changes::default() }, ()))
    })?;
    present_one_written(workspace, &ids)
}

/// Returns the note as it was.
pub fn remove(workspace: &mut Workspace, request: NoteRequest) -> Result<Note> {
    let (_, note) = workspace.change(|view, notes| {
        let placed = placed_note(view, notes, &request.id)?;
        Ok((
            Changes { removed: vec![placed.note.clone()], ..Changes::default() },
            placed.present(view, notes)?,
        ))
    })?;
    Ok(note)
}
