//! What a request wants written, and the rules that every such change obeys.

use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteId, NoteRecord};

use super::Notes;
use super::checks::recording::record_baselines;
use super::store::{NoteStore, StoredNote};
use crate::api::{Action, ErrorCode, State};
use crate::project::Project;
use crate::project::excerpts::Excerpt;
use crate::project::shadow_folder::Part;
use crate::view::View;
use crate::{Error, Result};

/// Promotes a proposal if all its checks hold.
pub fn verify(view: &View, notes: &Notes, note: &mut StoredNote) -> Result<()> {
    if record_baselines(view, notes, note)? {
        note.part = if note.is_private() { Part::PrivateNotes } else { Part::Notes };
    }
    Ok(())
}

pub fn supersede(
    project: &Project,
    store: &NoteStore,
    note: &mut StoredNote,
    id: &str,
) -> Result<()> {
    let old = store.find(id)?;
    // A proposal would archive it later, when a person retries that.
    require_leave_to_change(project, old)?;
    let refusal = match old.state() {
        _ if old.id == note.id => "it cannot replace itself",
        State::Pending => "that is still a proposal",
        _ if old.conflict.is_some() => "that has a merge conflict",
        _ if note.is_private() != old.is_private() => "one is private and the other is shared",
        _ => {
            note.record.supersedes = Some(old.id.clone());
            return Ok(());
        }
    };
    Err(Error::bad_value(
        format!("the note cannot supersede {}: {refusal}", old.id),
        "Give the id of the note that this one replaces, or none.",
    ))
}

/// Adds the note to the changes and, once it is active, archives the one that it supersedes.
pub fn stage(notes: &Notes, note: StoredNote, changes: &mut Changes) {
    let superseded = note.record.supersedes.as_ref().filter(|_| note.state() == State::Active);
    let old = notes.store.notes.iter().find(|old| Some(&old.id) == superseded);
    // Either may have been shared or made private since.
    let old = old.filter(|old| old.is_private() == note.is_private());
    if let Some(mut old) = old.filter(|old| old.state() == State::Active).cloned() {
        old.record.archived = true;
        changes.written.push(old);
    }
    changes.written.push(note);
}

/// What a request wants written.
#[derive(Default)]
pub struct Changes {
    pub written: Vec<StoredNote>,
    pub removed: Vec<StoredNote>,
    /// For those of `written` that are to hold a conflict: its other side.
    pub their_sides: FxHashMap<NoteId, NoteRecord>,
    /// The code that was confirmed, by fingerprint.
    pub excerpts: Vec<Excerpt>,
}

impl Changes {
    pub fn touch(&self, note: &StoredNote) -> bool {
        self.written.iter().chain(&self.removed).any(|other| other.id == note.id)
    }
}

/// Every write passes here, so no request lets an agent loosen what holds it back.
pub fn guard_critical(project: &Project, store: &NoteStore, changes: &Changes) -> Result<()> {
    for note in store.notes.iter().filter(|note| note.record.is_active_and_critical()) {
        if changes.touch(note) {
            require_leave_to_change(project, note)?;
        }
    }
    Ok(())
}

fn require_leave_to_change(project: &Project, note: &StoredNote) -> Result<()> {
    let is_barred = project.agent.as_ref().is_some_and(|agent| !agent.may_change_critical);
    if !is_barred || !note.record.is_active_and_critical() {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::CriticalConstraint,
        format!(
            "note {} is a critical constraint, which an agent may not confirm, change, move or delete",
            note.id
        ),
        Action::AllowCritical,
    ))
}
