//! Confirming that notes hold for the code as it is now.

use super::written::present_written;
use crate::api::{Action, ConfirmRequest, ErrorCode, Note, Status};
use crate::hint::Hint;
use crate::notes::Notes;
use crate::notes::anchors::all_placed_notes;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::anchors::record::Recorder;
use crate::notes::changes::Changes;
use crate::notes::checks::recording::record_baselines;
use crate::notes::naming::{neither_note_nor_target, note_named};
use crate::view::View;
use crate::view::target::find_target;
use crate::{Error, Result, Workspace};

pub fn confirm(workspace: &mut Workspace, request: ConfirmRequest) -> Result<Vec<Note>> {
    if request.notes.is_empty() {
        return Err(Error::bad_value(
            "there is nothing to confirm",
            "Give the id of a note, or a file or folder.",
        ));
    }
    let (ids, ()) = workspace.change(|view, notes| {
        let placed = all_placed_notes(view, notes)?;
        let mut chosen: Vec<(usize, usize)> = Vec::new();
        for subject in &request.notes {
            chosen.extend(anchors_to_confirm(view, notes, subject, &placed)?);
        }
        chosen.sort_unstable();
        chosen.dedup();
        let target =
            |&(note, anchor): &(usize, usize)| placed[note].anchors.get(anchor)?.target.as_ref();
        let mut recorder = Recorder::new(view, chosen.iter().filter_map(target))?;
        let mut written = Vec::new();
        for same_note in chosen.chunk_by(|left, right| left.0 == right.0) {
            let mut note = placed[same_note[0].0].note.clone();
            for (anchor, target) in
                same_note.iter().filter_map(|each| Some((each.1, target(each)?)))
            {
                let previous = &note.record.anchors[anchor];
                note.record.anchors[anchor] =
                    recorder.anchor(target, previous.watch, Some(previous))?;
            }
            record_baselines(view, notes, &mut note)?;
            written.push(note);
        }
        Ok((Changes { written, excerpts: recorder.excerpts, ..Changes::default() }, ()))
    })?;
    present_written(workspace, &ids)
}

/// Indexes of notes and their anchors. A note without anchors has nothing to confirm, but counts.
fn anchors_to_confirm(
    view: &View,
    notes: &Notes,
    subject: &str,
    placed: &[PlacedNote],
) -> Result<Vec<(usize, usize)>> {
    let all = placed.iter().enumerate().flat_map(|(note, each)| {
        each.anchors.iter().enumerate().map(move |(anchor, placement)| ((note, anchor), placement))
    });
    if subject.trim() == "." && view.project.folder != view.project.root {
        let hint = "Give `./` for this folder, or ask again from the root.";
        return Err(Error::new(
            ErrorCode::AmbiguousTarget,
            "`.` means the whole workspace, and this is a folder inside it",
            hint,
        ));
    }
    let Some(wanted) = note_named(view, notes, subject)? else {
        let place = find_target(view, subject)
            .map_err(|error| neither_note_nor_target(subject, error))?
            .place();
        let is_within = |anchor: &Placement| {
            if place.symbol().is_some() {
                anchor.place == place
            } else {
                place.path().holds(anchor.place.path().as_str())
            }
        };
        return Ok(all
            .filter(|(_, anchor)| anchor.status == Status::Stale && is_within(anchor))
            .filter(|((note, _), _)| placed[*note].note.is_in_force())
            .map(|(indexes, _)| indexes)
            .collect());
    };
    let Some(note) = placed.iter().position(|each| std::ptr::eq(each.note, wanted)) else {
        return Ok(Vec::new());
    };
    let own = all.filter(|((each, _), _)| *each == note);
    let (mut ready, blocked): (Vec<_>, Vec<_>) =
        own.partition(|(_, anchor)| matches!(anchor.status, Status::Valid | Status::Stale));
    for (_, anchor) in blocked {
        let (id, reason) = (&wanted.id, anchor.reason.as_deref().unwrap_or_default());
        let advice = match anchor.status {
            Status::Orphaned => "Delete the note if its code is gone.",
            _ => "If the code is wrong, put that right first.",
        };
        let hint = Hint::new(advice, Action::Move { id: id.to_string() });
        let message = format!(
            "note {id} cannot be confirmed while it is {}: {}",
            anchor.status,
            reason.trim_end_matches('.')
        );
        if ready.iter().all(|(_, other)| other.status == Status::Valid) {
            let candidates =
                anchor.suggestions.iter().map(|(target, _)| target.place().to_string());
            return Err(Error::new(ErrorCode::NeedsReview, message, hint)
                .with_candidates(candidates.collect()));
        }
        view.project.warn_with(format!("one anchor of {message}"), hint);
    }
    // Leaving valid anchors alone lets two branches each confirm a different one.
    if ready.iter().any(|(_, anchor)| anchor.status == Status::Stale) {
        ready.retain(|(_, anchor)| anchor.status == Status::Stale);
    }
    Ok(if ready.is_empty() {
        vec![(note, 0)]
    } else {
        ready.into_iter().map(|(indexes, _)| indexes).collect()
    })
}
