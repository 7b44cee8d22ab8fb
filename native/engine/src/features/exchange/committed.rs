//! What git knows of the shared notes: their earlier versions, and which were deleted.

use rustc_hash::FxHashSet;
use shadowgraph_notes::{NoteId, format};

use super::lineage::{Lineage, Version};
use super::location::Location;
use crate::Result;
use crate::api::ErrorCode;
use crate::base::source;
use crate::git::Blobs;
use crate::notes::store::log::{self, NoteLog};
use crate::project::Project;
use crate::project::shadow_folder::Part;

/// Without git, it is empty.
pub(super) struct Committed<'w> {
    project: &'w Project,
    log: NoteLog,
    staged: FxHashSet<NoteId>,
    /// On any branch. Not read until a note is missing.
    deleted: Option<FxHashSet<NoteId>>,
    /// None unless there is a commit.
    blobs: Option<Blobs>,
    /// The first commit, which tells this repository from others. A shallow clone does not know it.
    pub origin: Option<String>,
}

impl<'w> Committed<'w> {
    pub fn read(project: &'w Project) -> Result<Self> {
        let (git, (log, staged, deleted, blobs, origin)) = (&project.git, Default::default());
        let mut committed = Self { project, log, staged, deleted, blobs, origin };
        if let Err(error) = git.require("history") {
            if git.is_checkout() {
                project.warn(format!("the notes' history is left out of account: {error}"));
            }
            return Ok(committed);
        }
        committed.staged = git
            .tracked(Part::Notes.path())?
            .iter()
            .filter_map(|path| log::id_in(path.as_str()))
            .collect();
        let Some(head) = git.commit("HEAD") else { return Ok(committed) };
        committed.log = log::read(git, &head.id)?;
        committed.blobs = Some(git.blobs()?);
        if !git.is_shallow() {
            committed.origin = Some(git.first_commit()?);
        }
        Ok(committed)
    }

    /// Versions that cannot be read are left out.
    pub fn committed(&mut self, id: &NoteId) -> Result<Lineage> {
        let mut lineage = Lineage::default();
        let Some((commits, blobs)) = self.log.get(id).zip(self.blobs.as_mut()) else {
            return Ok(lineage);
        };
        for blob in commits.iter().rev().filter_map(|commit| commit.after.as_ref()) {
            let bytes = match blobs.read(blob) {
                Err(error) if error.code() == ErrorCode::MissingObject => {
                    let warning = "this clone lacks earlier versions of some notes, so merging them may give needless conflicts";
                    self.project.warn(warning.into());
                    continue;
                }
                bytes => bytes?,
            };
            let text = bytes.and_then(|bytes| source::decode(&bytes, None).ok());
            if let Some(record) = text.and_then(|text| format::read(&text).ok()) {
                lineage.push(Version::of(&record));
            }
        }
        Ok(lineage)
    }

    /// For a note that is not in the working tree.
    pub fn shows_deletion(&mut self, id: &NoteId) -> Result<bool> {
        if self.log.contains_key(id) || self.staged.contains(id) {
            return Ok(true);
        }
        // A squash merge leaves no trace in HEAD of a note that came and went on the branch.
        if self.deleted.is_none() && self.blobs.is_some() {
            let commits = self.project.git.deletions_in(Part::Notes.path())?;
            let changes = commits.iter().flat_map(|commit| &commit.changes);
            self.deleted = Some(changes.filter_map(|it| log::id_in(it.path.as_str())).collect());
        }
        Ok(self.deleted.as_ref().is_some_and(|deleted| deleted.contains(id)))
    }

    /// Whether git carries the file as it is, and the notes as well. A line that this repository
    /// exported then came with its note, and is no newer than what became of that.
    pub fn travels_with_notes(&self, file: &Location) -> bool {
        let git = &self.project.git;
        self.blobs.is_some()
            && git.is_tracked(&file.shown)
            && !git.is_modified(&file.shown)
            && self.project.check_sharing().is_ok()
    }

    pub fn may_be_origin(&self, origin: Option<&str>) -> bool {
        origin.is_some() && (self.origin.is_none() || self.origin.as_deref() == origin)
    }
}
