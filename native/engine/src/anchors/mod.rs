//! Where each anchor is now, and whether its code has changed. Only the notes and the working tree
//! decide that, so the answer is the same in every clone.

mod by_name;
mod conflict;
mod following;
mod paths;
mod placer;
mod present;
mod record;
mod settled;
mod status;
mod unmended;

pub(crate) use paths::{Summaries, TEXT_SCHEME, text_digest};
pub(crate) use placer::AnchorIndex;
pub(crate) use record::Recorder;
pub(crate) use settled::SettledFiles;
use shadowgraph_notes::{AnchorRecord, Confirmation, Place, RepoPath};
pub(crate) use status::fingerprint_matches;

use self::placer::Placer;
use crate::api::{State, Status};
use crate::note_store::StoredNote;
use crate::target::Target;
use crate::view::View;
use crate::{Result, Workspace};

pub(crate) struct PlacedNote<'w> {
    pub note: &'w StoredNote,
    /// Parallel to the note's anchors.
    pub anchors: Vec<Placement>,
}

#[derive(Clone)]
pub(crate) struct Placement {
    pub status: Status,
    /// Where it is, or else where the note says that it was.
    pub place: Place,
    /// None if it was not found.
    pub target: Option<Target>,
    pub reason: Option<String>,
    /// With their similarity.
    pub suggestions: Vec<(Target, u8)>,
}

impl PlacedNote<'_> {
    pub fn status(&self) -> Status {
        if self.note.conflict.is_some() {
            return Status::Unknown;
        }
        self.anchors.iter().map(|anchor| anchor.status).max().unwrap_or(Status::Valid)
    }
}

impl Placement {
    fn found(target: Target, (status, reason): (Status, Option<String>)) -> Self {
        Self {
            status,
            place: target.place(),
            target: Some(target),
            reason,
            suggestions: Vec::new(),
        }
    }

    fn missing(anchor: &AnchorRecord, status: Status, reason: String) -> Self {
        Self {
            status,
            place: anchor.place.clone(),
            target: None,
            reason: Some(reason),
            suggestions: Vec::new(),
        }
    }
}

impl<'w> View<'w> {
    /// The active notes, oldest first.
    pub fn placed_notes(&self) -> Result<Vec<PlacedNote<'w>>> {
        self.placed_where(|note| note.state() == State::Active)
    }

    /// Archived and pending ones too.
    pub fn all_placed_notes(&self) -> Result<Vec<PlacedNote<'w>>> {
        self.placer().place_all()
    }

    /// The notes, in any state, that have an anchor in or last in one of the files, and perhaps a
    /// few more. Oldest first. The rest are not placed, so this stays quick however many there are.
    pub fn placed_in<'p>(
        &self,
        files: impl IntoIterator<Item = &'p RepoPath>,
    ) -> Result<Vec<PlacedNote<'w>>> {
        let placer = self.placer();
        placer.place(placer.notes_near(files.into_iter().collect())?)
    }

    /// In the order of the workspace's notes.
    pub fn placed_where(&self, test: impl Fn(&StoredNote) -> bool) -> Result<Vec<PlacedNote<'w>>> {
        let notes = &self.workspace().notes.notes;
        self.placer().place((0..notes.len()).filter(|&index| test(&notes[index])).collect())
    }

    pub fn placed_note(&self, id: &str) -> Result<PlacedNote<'w>> {
        let wanted = self.workspace().notes.find(id)?;
        let found = self.placed_where(|note| std::ptr::eq(note, wanted))?.pop();
        Ok(found.unwrap_or(PlacedNote { note: wanted, anchors: Vec::new() }))
    }

    /// Where these notes would be if they were all that the workspace had.
    pub fn place<'n>(&self, notes: &'n [StoredNote]) -> Result<Vec<PlacedNote<'n>>> {
        Placer { view: *self, notes, index: &AnchorIndex::new(notes), settled: None }.place_all()
    }

    fn placer(&self) -> Placer<'w, 'w> {
        let Workspace { notes, settled, .. } = self.workspace();
        Placer { view: *self, notes: &notes.notes, index: notes.anchors(), settled: Some(settled) }
    }
}

/// Names the code that a confirmation saw. The fingerprint alone would not do: it is the same for
/// twins, and for a class whose method bodies differ. The look-alikes say where it was.
pub(crate) fn excerpt_key(confirmed: &Confirmation) -> String {
    format!(
        "{} {} {}",
        confirmed.fingerprint,
        confirmed.at.unwrap_or_default(),
        confirmed.lookalikes
    )
}
