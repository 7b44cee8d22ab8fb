//! Retrying and dropping the decisions and patterns whose checks have not held yet.

use super::written::present_written;
use crate::api::{Action, ErrorCode, Note, ProposalsRequest, State, Status};
use crate::notes::Notes;
use crate::notes::anchors::place_alone;
use crate::notes::anchors::record::Recorder;
use crate::notes::changes::{Changes, stage, verify};
use crate::notes::store::StoredNote;
use crate::view::View;
use crate::{Error, Result, Workspace};

/// Those whose checks hold now come back active.
pub fn retry_proposals(workspace: &mut Workspace, request: ProposalsRequest) -> Result<Vec<Note>> {
    let (_, ids) = workspace.change(|view, notes| {
        let (mut changes, proposals) = (Changes::default(), proposals_named(notes, &request.ids)?);
        for &proposal in &proposals {
            let mut note = proposal.clone();
            verify(view, notes, &mut note)?;
            if note.state() != State::Pending {
                changes.excerpts.extend(confirm_stale_anchors(view, &mut note)?);
                changes.removed.push(proposal.clone());
                stage(notes, note, &mut changes);
            }
        }
        Ok((changes, proposals.iter().map(|note| note.id.clone()).collect::<Vec<_>>()))
    })?;
    present_written(workspace, &ids)
}

/// Returns them as they were.
pub fn drop_proposals(workspace: &mut Workspace, request: ProposalsRequest) -> Result<Vec<Note>> {
    if request.ids.is_empty() {
        return Err(Error::bad_value("there is nothing to drop", "Give the id of a proposal."));
    }
    let (_, notes) = workspace.change(|view, notes| {
        let removed: Vec<StoredNote> =
            proposals_named(notes, &request.ids)?.into_iter().cloned().collect();
        let placed = place_alone(view, &removed)?;
        let notes = placed.iter().map(|each| each.present(view, notes)).collect::<Result<_>>()?;
        Ok((Changes { removed, ..Changes::default() }, notes))
    })?;
    Ok(notes)
}

fn proposals_named<'w>(notes: &'w Notes, ids: &[String]) -> Result<Vec<&'w StoredNote>> {
    let store = &notes.store;
    if ids.is_empty() {
        return Ok(store.notes.iter().filter(|note| note.state() == State::Pending).collect());
    }
    let pending = |id: &String| match store.find(id)? {
        note if note.state() == State::Pending => Ok(note),
        note => Err(Error::new(
            ErrorCode::NotAProposal,
            format!("note {} is {}, not pending", note.id, note.state()),
            Action::ListProposals,
        )),
    };
    ids.iter().map(pending).collect()
}

/// A proposal is about the code as it is once its checks hold, not as it was when it was written.
/// Returns the excerpts of that code.
fn confirm_stale_anchors(view: &View, note: &mut StoredNote) -> Result<Vec<(String, String)>> {
    let placements = place_alone(view, std::slice::from_ref(note))?.remove(0).anchors;
    let mut recorder = Recorder::new(view, placements.iter().flat_map(|now| &now.target))?;
    for (anchor, now) in note.record.anchors.iter_mut().zip(&placements) {
        if let (Status::Stale, Some(target)) = (now.status, &now.target) {
            *anchor = recorder.anchor(target, anchor.watch, Some(anchor))?;
        }
    }
    Ok(recorder.excerpts)
}
