//! The one way in which notes are written.

use rustc_hash::FxHashMap;
use shadowgraph_notes::{NoteId, NoteRecord, format};

use super::Workspace;
use crate::briefs::CatalogueMemo;
use crate::excerpts::{self, Excerpt};
use crate::note_store::StoredNote;
use crate::shadow_folder::Lock;
use crate::view::View;
use crate::{Error, Result};

/// What a request wants written.
#[derive(Default)]
pub(crate) struct Changes {
    pub written: Vec<StoredNote>,
    pub removed: Vec<StoredNote>,
    /// For those of `written` that are to hold a conflict: its other side.
    pub their_sides: FxHashMap<NoteId, NoteRecord>,
    /// The code that was confirmed, by fingerprint.
    pub excerpts: Vec<Excerpt>,
}

impl Workspace {
    /// Plans and writes changes to notes, with no other writer in between.
    pub(crate) fn change<T>(
        &mut self,
        plan: impl Fn(&View) -> Result<(Changes, T)>,
    ) -> Result<(Vec<NoteId>, T)> {
        self.require_trust()?;
        self.settle();
        self.recovering(Self::refresh)?;
        let _lock = self.lock_to_write()?;
        let (changes, result) = self.recovering(|workspace| {
            workspace.reload_notes()?;
            if workspace.generation.is_none() {
                workspace.refresh()?;
            }
            workspace.view(&plan)
        })?;
        self.guard_critical(&changes)?;
        let mut files = Vec::new();
        for note in &changes.written {
            let text = match changes.their_sides.get(&note.id) {
                Some(theirs) => format::write_conflict(&note.record, theirs),
                None => format::write(&note.record),
            };
            files.push((note.path(), Some(text)));
        }
        files.extend(changes.removed.iter().map(|note| (note.path(), None)));
        self.shadow.commit(&files)?;
        if let Err(error) = excerpts::keep(&self.shadow, &changes.excerpts) {
            self.warn(format!(
                "the note is saved, but `diff` will need git history for it: {error}"
            ));
        }
        if let Err(error) = self.record_in_session(&changes.written) {
            self.warn(format!("the note is saved, but is not listed in the work session: {error}"));
        }
        if changes.written.iter().any(StoredNote::is_shared) {
            self.warn_if_notes_are_ignored();
        }
        self.remind_to_stage(&changes);
        self.notes.reload(&self.shadow)?;
        self.listing.iter().for_each(|listing| self.notes.respell(listing));
        self.catalogue = CatalogueMemo::default();
        Ok((changes.written.into_iter().map(|note| note.id).collect(), result))
    }

    pub(crate) fn lock_to_write(&self) -> Result<Lock> {
        let lock = self.shadow.lock_notes()?;
        if let Err(error) = self.shadow.move_private_files() {
            self.warn(format!(
                "private files stay in .shadow/local/, where `git clean` would delete them: {error}"
            ));
        }
        Ok(lock)
    }

    /// Every write passes here, so no request lets an agent loosen what holds it back.
    fn guard_critical(&self, changes: &Changes) -> Result<()> {
        let touched = || changes.written.iter().chain(&changes.removed);
        let critical = self.notes.notes.iter().filter(|note| note.record.is_active_and_critical());
        let mut at_risk = critical.filter(|note| touched().any(|other| other.id == note.id));
        at_risk.try_for_each(|note| self.require_leave_to_change(note))
    }

    pub(crate) fn require_leave_to_change(&self, note: &StoredNote) -> Result<()> {
        let is_barred = self.agent.as_ref().is_some_and(|agent| !agent.may_change_critical);
        if !is_barred || !note.record.is_active_and_critical() {
            return Ok(());
        }
        Err(Error::new(
            "critical_constraint",
            format!(
                "note {} is a critical constraint, which an agent may not confirm, change, move or delete",
                note.id
            ),
            "Ask a person to do it, or to start the server with --allow-critical.",
        ))
    }

    /// Git takes a file for conflicted until it is staged, whatever it holds.
    fn remind_to_stage(&self, changes: &Changes) {
        for note in self.notes.notes.iter().filter(|note| note.conflict.is_some()) {
            let (path, mut touched) = (note.path(), changes.written.iter().chain(&changes.removed));
            if touched.any(|other| other.id == note.id)
                && self
                    .git
                    .run(&["ls-files", "--unmerged", "--", &path])
                    .is_ok_and(|it| !it.is_empty())
            {
                self.warn(format!(
                    "the conflict is resolved; now stage the file: `git add {path}`"
                ));
            }
        }
    }

    pub(crate) fn require_trust(&self) -> Result<()> {
        let refusal = || {
            Error::new(
                "untrusted",
                "notes cannot be changed in an untrusted workspace",
                "Trust the workspace, then try again.",
            )
        };
        self.trusted.then_some(()).ok_or_else(refusal)
    }
}
