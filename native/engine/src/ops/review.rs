//! Confirming notes, moving them, and writing back where they were followed to.

use shadowgraph_notes::{Place, RepoPath, Soundness};

use super::drafting::usual_watch;
use crate::anchors::{PlacedNote, Placement, Recorder};
use crate::api::{ConfirmRequest, MoveRequest, Note, Status, SyncRequest, SyncedAnchor};
use crate::target::Target;
use crate::view::View;
use crate::workspace::Changes;
use crate::{Error, Result, Workspace};

/// A prefix shorter than this is taken for a target, if there is one of that name.
const UNMISTAKABLE_ID_LENGTH: usize = 6;

impl Workspace {
    pub fn confirm(&mut self, request: ConfirmRequest) -> Result<Vec<Note>> {
        if request.notes.is_empty() {
            return Err(Error::bad_value(
                "there is nothing to confirm",
                "Give the id of a note, or a file or folder.",
            ));
        }
        let (ids, ()) = self.change(|view| {
            let placed = view.all_placed_notes()?;
            let mut chosen: Vec<(usize, usize)> = Vec::new();
            for subject in &request.notes {
                chosen.extend(view.anchors_to_confirm(subject, &placed)?);
            }
            chosen.sort_unstable();
            chosen.dedup();
            let target = |&(note, anchor): &(usize, usize)| {
                placed[note].anchors.get(anchor)?.target.as_ref()
            };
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
                view.record_baselines(&mut note)?;
                written.push(note);
            }
            Ok((Changes { written, excerpts: recorder.excerpts, ..Changes::default() }, ()))
        })?;
        self.present(&ids)
    }

    /// Whoever moves an anchor has seen its new code, so that confirms it.
    pub fn move_note(&mut self, request: MoveRequest) -> Result<Note> {
        let (ids, ()) = self.change(|view| {
            let placed = view.placed_note(&request.id)?;
            let index = anchor_to_move(&placed, request.anchor)?;
            let target = view.target(&request.target)?;
            let mut recorder = Recorder::new(view, [&target])?;
            let mut note = placed.note.clone();
            let anchors = &mut note.record.anchors;
            let previous = (index < anchors.len()).then(|| anchors.remove(index));
            if !target.place().path().is_root() {
                let own = previous
                    .as_ref()
                    .filter(|previous| !matches!(previous.place, Place::Folder(_)));
                let watch =
                    own.map_or_else(|| usual_watch(&placed.note.record), |previous| previous.watch);
                let moved = recorder.anchor(&target, watch, previous.as_ref())?;
                anchors.retain(|other| other.place != moved.place);
                anchors.insert(index.min(anchors.len()), moved);
            }
            Ok((
                Changes { written: vec![note], excerpts: recorder.excerpts, ..Changes::default() },
                (),
            ))
        })?;
        self.present_one(&ids)
    }

    /// Changes nothing but places, so that it gives the same bytes on every machine.
    pub fn sync(&mut self, request: SyncRequest) -> Result<Vec<SyncedAnchor>> {
        match request.dry_run {
            true => self.query(|view| Ok(view.saved().plan_sync(&request)?.1)),
            false => Ok(self.change(|view| view.saved().plan_sync(&request))?.1),
        }
    }
}

impl View<'_> {
    /// None if `subject` is a target and not an id.
    pub(crate) fn note_named(
        &self,
        subject: &str,
    ) -> Result<Option<&crate::note_store::StoredNote>> {
        match self.notes.try_find(subject) {
            Ok(None) => Ok(None),
            _ if subject.len() < UNMISTAKABLE_ID_LENGTH && self.target(subject).is_ok() => Ok(None),
            found => found,
        }
    }

    /// For a subject that is neither.
    pub(crate) fn neither_note_nor_target(&self, subject: &str, error: Error) -> Error {
        let report = error.report();
        let is_bare = subject.chars().all(|each| each.is_ascii_alphanumeric());
        match is_bare && report.code == "unknown_target" && report.candidates.is_empty() {
            true => Error::new(
                "unknown_note",
                format!("`{subject}` is not the id of a note, nor a symbol, file or folder"),
                "Run `shadowgraph notes` to list the notes with their ids.",
            ),
            false => error,
        }
    }

    /// Indexes of notes and their anchors. A note without anchors has nothing to confirm, but counts.
    fn anchors_to_confirm(
        &self,
        subject: &str,
        placed: &[PlacedNote],
    ) -> Result<Vec<(usize, usize)>> {
        let all = placed.iter().enumerate().flat_map(|(note, each)| {
            each.anchors
                .iter()
                .enumerate()
                .map(move |(anchor, placement)| ((note, anchor), placement))
        });
        if subject.trim() == "." && self.folder != self.root {
            let hint = "Give `./` for this folder, or run the command at the root.";
            return Err(Error::new(
                "ambiguous_target",
                "`.` means the whole workspace, and this is a folder inside it",
                hint,
            ));
        }
        let Some(wanted) = self.note_named(subject)? else {
            let place = self
                .target(subject)
                .map_err(|error| self.neither_note_nor_target(subject, error))?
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
            let hint = match anchor.status {
                Status::Orphaned => format!(
                    "Attach it to the right code with `shadowgraph move {id} TARGET`, or remove it."
                ),
                _ => format!(
                    "Put that right first. If the code is right as it is, `shadowgraph move {id} TARGET` attaches the note anyway."
                ),
            };
            let message = format!(
                "note {id} cannot be confirmed while it is {}: {}",
                anchor.status,
                reason.trim_end_matches('.')
            );
            if ready.iter().all(|(_, other)| other.status == Status::Valid) {
                let candidates =
                    anchor.suggestions.iter().map(|(target, _)| target.place().to_string());
                return Err(
                    Error::new("needs_review", message, hint).with_candidates(candidates.collect())
                );
            }
            self.warn(format!("one anchor of {message}. {hint}"));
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

    fn plan_sync(&self, request: &SyncRequest) -> Result<(Changes, Vec<SyncedAnchor>)> {
        let within: Option<Vec<RepoPath>> = request
            .within
            .as_ref()
            .map(|paths| paths.iter().map(|path| self.scope(Some(path))).collect())
            .transpose()?;
        let wanted = request
            .ids
            .as_ref()
            .map(|ids| {
                ids.iter().map(|id| Ok(&self.notes.find(id)?.id)).collect::<Result<Vec<_>>>()
            })
            .transpose()?;
        let (mut changes, mut synced) = (Changes::default(), Vec::new());
        for placed in self
            .placed_notes()?
            .iter()
            .filter(|each| each.note.is_in_force())
            .filter(|each| wanted.as_ref().is_none_or(|ids| ids.contains(&&each.note.id)))
        {
            let mut note = placed.note.clone();
            for (anchor, now) in note.record.anchors.iter_mut().zip(&placed.anchors) {
                // Half-typed code can make a symbol seem to be somewhere else.
                let was_sound = anchor
                    .confirmed
                    .as_ref()
                    .is_none_or(|confirmed| confirmed.soundness == Soundness::Sound);
                let is_doubtful = was_sound
                    && matches!(&now.target, Some(Target::Symbol(table, _)) if table.error_line.is_some());
                let qualifies = now.status == Status::Valid
                    || now.status == Status::Stale && !request.only_valid;
                let is_within = within.as_ref().is_none_or(|paths| {
                    paths.iter().any(|path| path.holds(now.place.path().as_str()))
                });
                if now.place != anchor.place && qualifies && is_within && !is_doubtful {
                    synced.push(SyncedAnchor {
                        id: note.id.to_string(),
                        from: (&anchor.place).into(),
                        to: (&now.place).into(),
                        status: now.status,
                    });
                    anchor.place = now.place.clone();
                }
            }
            changes.written.extend((note.record != placed.note.record).then_some(note));
        }
        Ok((changes, synced))
    }
}

fn anchor_to_move(placed: &PlacedNote, number: Option<u32>) -> Result<usize> {
    let count = placed.anchors.len();
    let orphans: Vec<usize> =
        (0..count).filter(|&index| placed.anchors[index].status == Status::Orphaned).collect();
    match (number.map(|number| number as usize), &*orphans) {
        (Some(number), _) if (1..=count).contains(&number) => Ok(number - 1),
        (None, _) if count <= 1 => Ok(0),
        (None, &[only]) => Ok(only),
        _ => {
            let listed = placed
                .anchors
                .iter()
                .zip(1..)
                .map(|(anchor, number)| format!("{number}: {}", anchor.place));
            let message = format!(
                "note {} has {count} anchor{}",
                placed.note.id,
                if count == 1 { "" } else { "s" }
            );
            Err(Error::new(
                "ambiguous_anchor",
                message,
                "Say which one to move with `--anchor NUMBER`.",
            )
            .with_candidates(listed.collect()))
        }
    }
}
