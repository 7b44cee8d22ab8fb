//! What an editor must watch besides the folders that it has open, which may be only a part of the
//! root, and which a worktree's history and private notes are outside of.

use std::path::PathBuf;

use crate::api::{NoParams, WatchedFiles};
use crate::git::Folders;
use crate::shadow_folder::{Part, SHADOW};
use crate::{Result, Workspace};

impl Workspace {
    /// Unlike other requests, this creates no `.shadow/`.
    pub fn watch_list(&mut self, _: NoParams) -> Result<Vec<WatchedFiles>> {
        let shadow = self.root.join(SHADOW);
        let mut list = vec![(shadow.join("notes"), "*"), (shadow, "*")];
        for part in [Part::PrivateNotes, Part::Proposals, Part::PrivateProposals] {
            list.extend(self.shadow.private(part.path()).map(|folder| (folder, "*")));
        }
        if let Some(Folders { own, common, .. }) = &self.git.folders {
            // A commit, a switch or a reset changes one of these.
            list.extend([(own.clone(), "HEAD"), (common.join("refs/heads"), "**")]);
            let tables = [own, common].map(|folder| (folder.join("reftable"), "tables.list"));
            list.extend(tables.into_iter().filter(|(folder, _)| folder.is_dir()));
        }
        let watched = |(folder, pattern): (PathBuf, &str)| WatchedFiles {
            folder: folder.to_string_lossy().into_owned(),
            pattern: pattern.to_owned(),
        };
        Ok(list.into_iter().map(watched).collect())
    }
}
