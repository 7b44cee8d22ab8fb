//! How a decision comes into force: its checks hold, and it replaces an earlier one.

use crate::anchors::Recorder;
use crate::api::{Note, ProposalsRequest, State, Status};
use crate::note_store::StoredNote;
use crate::shadow_folder::Part;
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace};

impl Workspace {
    /// Those whose checks hold now come back active.
    pub fn retry_proposals(&mut self, request: ProposalsRequest) -> Result<Vec<Note>> {
        let (_, ids) = self.change(|view| {
            let (mut changes, proposals) = (Changes::default(), view.proposals(&request.ids)?);
            for &proposal in &proposals {
                let mut note = proposal.clone();
                view.verify(&mut note)?;
                if note.state() != State::Pending {
                    changes.excerpts.extend(confirm_stale_anchors(view, &mut note)?);
                    changes.removed.push(proposal.clone());
                    view.stage(note, &mut changes);
                }
            }
            Ok((changes, proposals.iter().map(|note| note.id.clone()).collect::<Vec<_>>()))
        })?;
        self.present(&ids)
    }

    /// Returns them as they were.
    pub fn drop_proposals(&mut self, request: ProposalsRequest) -> Result<Vec<Note>> {
        if request.ids.is_empty() {
            return Err(Error::bad_value("there is nothing to drop", "Give the id of a proposal."));
        }
        let (_, notes) = self.change(|view| {
            let removed: Vec<StoredNote> =
                view.proposals(&request.ids)?.into_iter().cloned().collect();
            let placed = view.place(&removed)?;
            let notes = placed.iter().map(|each| each.present(view)).collect::<Result<_>>()?;
            Ok((Changes { removed, ..Changes::default() }, notes))
        })?;
        Ok(notes)
    }
}

impl<'w> View<'w> {
    /// Promotes a proposal if all its checks hold.
    pub(crate) fn verify(&self, note: &mut StoredNote) -> Result<()> {
        if self.record_baselines(note)? {
            note.part = if note.is_private() { Part::PrivateNotes } else { Part::Notes };
        }
        Ok(())
    }

    pub(crate) fn supersede(&self, note: &mut StoredNote, id: &str) -> Result<()> {
        let old = self.notes.find(id)?;
        // A proposal would archive it later, when a person retries that.
        self.require_leave_to_change(old)?;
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
            "Give the id of the note that this one replaces, or leave --supersedes out.",
        ))
    }

    /// Adds the note to the changes and, once it is active, archives the one that it supersedes.
    pub(crate) fn stage(&self, note: StoredNote, changes: &mut Changes) {
        let superseded = note.record.supersedes.as_ref().filter(|_| note.state() == State::Active);
        let old = self.notes.notes.iter().find(|old| Some(&old.id) == superseded);
        // Either may have been shared or made private since.
        let old = old.filter(|old| old.is_private() == note.is_private());
        if let Some(mut old) = old.filter(|old| old.state() == State::Active).cloned() {
            old.record.archived = true;
            changes.written.push(old);
        }
        changes.written.push(note);
    }

    fn proposals(&self, ids: &[String]) -> Result<Vec<&'w StoredNote>> {
        let store = &self.workspace().notes;
        if ids.is_empty() {
            return Ok(store.notes.iter().filter(|note| note.state() == State::Pending).collect());
        }
        let pending = |id: &String| match store.find(id)? {
            note if note.state() == State::Pending => Ok(note),
            note => Err(Error::new(
                "not_a_proposal",
                format!("note {} is {}, not pending", note.id, note.state()),
                "Run `shadowgraph proposals` to list the pending ones.",
            )),
        };
        ids.iter().map(pending).collect()
    }
}

/// A proposal is about the code as it is once its checks hold, not as it was when it was written.
/// Returns the excerpts of that code.
fn confirm_stale_anchors(view: &View, note: &mut StoredNote) -> Result<Vec<(String, String)>> {
    let placements = view.place(std::slice::from_ref(note))?.remove(0).anchors;
    let mut recorder = Recorder::new(view, placements.iter().flat_map(|now| &now.target))?;
    for (anchor, now) in note.record.anchors.iter_mut().zip(&placements) {
        if let (Status::Stale, Some(target)) = (now.status, &now.target) {
            *anchor = recorder.anchor(target, anchor.watch, Some(anchor))?;
        }
    }
    Ok(recorder.excerpts)
}
