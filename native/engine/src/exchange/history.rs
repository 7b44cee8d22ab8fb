//! What git knows of the shared notes: their earlier versions, and which were deleted.

use rustc_hash::FxHashSet;
use shadowgraph_notes::{NoteId, format};

use super::lineage::{Lineage, Version};
use super::location::Location;
use super::note_log::{self, NoteLog};
use crate::git::{Blobs, Git};
use crate::shadow_folder::Part;
use crate::{Result, Workspace, source};

/// Without git, it is empty.
pub(super) struct History<'w> {
    workspace: &'w Workspace,
    log: NoteLog,
    staged: FxHashSet<NoteId>,
    /// On any branch. Not read until a note is missing.
    deleted: Option<FxHashSet<NoteId>>,
    /// None unless there is a commit.
    blobs: Option<Blobs>,
    /// The first commit, which tells this repository from others. A shallow clone does not know it.
    pub origin: Option<String>,
}

impl<'w> History<'w> {
    pub fn read(workspace: &'w Workspace) -> Result<Self> {
        let (git, (log, staged, deleted, blobs, origin)) = (&workspace.git, Default::default());
        let mut history = Self { workspace, log, staged, deleted, blobs, origin };
        if let Err(error) = git.require("history") {
            if git.is_checkout() {
                workspace.warn(format!("the notes' history is left out of account: {error}"));
            }
            return Ok(history);
        }
        history.staged = ids(git, &["ls-files"])?;
        let Some(head) = git.commit("HEAD") else { return Ok(history) };
        history.log = note_log::read(git, &head.id)?;
        history.blobs = Some(git.blobs()?);
        if !git.is_shallow() {
            let first = git.line(&["rev-list", "--first-parent", "--max-parents=0", &head.id])?;
            history.origin = Some(first);
        }
        Ok(history)
    }

    /// Versions that cannot be read are left out.
    pub fn committed(&mut self, id: &NoteId) -> Result<Lineage> {
        let mut lineage = Lineage::default();
        let Some((commits, blobs)) = self.log.get(id).zip(self.blobs.as_mut()) else {
            return Ok(lineage);
        };
        for commit in commits.iter().rev().filter(|commit| !commit.is_deletion()) {
            let bytes = match blobs.read(&commit.after) {
                Err(error) if error.is_missing_object() => {
                    let warning = "this clone lacks earlier versions of some notes, so merging them may give needless conflicts";
                    self.workspace.warn(warning.into());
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
            let log = "log --branches --remotes --reflog --full-history --no-renames --diff-filter=D --name-only --format=";
            self.deleted = Some(ids(&self.workspace.git, &Vec::from_iter(log.split(' ')))?);
        }
        Ok(self.deleted.as_ref().is_some_and(|deleted| deleted.contains(id)))
    }

    /// Whether git carries the file as it is, and the notes as well. A line that this repository
    /// exported then came with its note, and is no newer than what became of that.
    pub fn travels_with_notes(&self, file: &Location) -> bool {
        let git = &self.workspace.git;
        let is_listed = |option| {
            git.run(&["ls-files", option, "--", &file.shown]).is_ok_and(|list| !list.is_empty())
        };
        self.blobs.is_some()
            && is_listed("--cached")
            && !is_listed("--modified")
            && !git.ignores(&format!("{}/note.md", Part::Notes.path()))
    }

    pub fn may_be_origin(&self, origin: Option<&str>) -> bool {
        origin.is_some() && (self.origin.is_none() || self.origin.as_deref() == origin)
    }
}

/// Of the notes whose paths the command prints.
fn ids(git: &Git, command: &[&str]) -> Result<FxHashSet<NoteId>> {
    let paths = git.line(&[command, &["--", Part::Notes.path()]].concat())?;
    Ok(paths.lines().filter_map(note_log::id_in).collect())
}
