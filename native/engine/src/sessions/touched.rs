//! The files that changed during a session.

use std::collections::BTreeSet;

use jiff::Timestamp;
use shadowgraph_notes::RepoPath;
use xxhash_rust::xxh3::xxh3_64;

use super::store::{Baseline, SessionRecord};
use crate::ops::ages::last_written;
use crate::shadow_folder::SHADOW;
use crate::{Result, Workspace, source};

/// A larger file is known by its size and time instead of its content.
const MAX_HASHED_BYTES: u64 = 1 << 20;

impl Workspace {
    /// The commit and the working tree now or, as far as times can tell, as they were at `since`.
    pub(super) fn baseline(&self, since: Option<Timestamp>) -> (Option<String>, Baseline) {
        let commit = since.and_then(|since| self.git.head_at(since)).or_else(|| self.git.head());
        let dirty = self.differing_from(commit.as_deref()).ok();
        let git = dirty.is_some();
        let is_earlier = |path: &RepoPath| {
            since.is_none_or(|since| self.modified(path).is_none_or(|modified| modified < since))
        };
        let files = dirty.unwrap_or_else(|| self.listed_files()).into_iter().filter(is_earlier);
        let digests = files.map(|path| (path.to_string(), self.digest(&path))).collect();
        (commit, Baseline { git, digests })
    }

    /// Sorted.
    pub(super) fn touched_files(&self, session: &SessionRecord) -> Vec<String> {
        let Some(Baseline { git, digests }) = &session.baseline else {
            return session.files.clone();
        };
        let mut files = match git.then(|| self.differing_from(session.commit.as_deref())) {
            None => self.listed_files(),
            Some(Ok(files)) => files,
            Some(Err(error)) => {
                self.warn(format!("the session's files are judged by their times, since {error}"));
                let listed = self.listed_files().into_iter();
                listed.filter(|path| self.modified(path) >= Some(session.started)).collect()
            }
        };
        files.extend(digests.keys().filter_map(|path| RepoPath::new(path)));
        files.retain(|path| digests.get(path.as_str()).is_none_or(|was| *was != self.digest(path)));
        files.iter().map(ToString::to_string).collect()
    }

    /// Notes are listed apart, so their files are left out.
    fn differing_from(&self, commit: Option<&str>) -> Result<BTreeSet<RepoPath>> {
        self.git.require("history")?;
        let paths = self.git.working_changes(commit)?.into_iter().map(|change| change.path);
        Ok(paths.filter(|path| path.as_str().split('/').all(|part| part != SHADOW)).collect())
    }

    fn listed_files(&self) -> BTreeSet<RepoPath> {
        self.listing.iter().flat_map(|listing| &listing.all).cloned().collect()
    }

    fn modified(&self, path: &RepoPath) -> Option<Timestamp> {
        last_written(&self.root.join(path.as_str()))
    }

    /// None if the root has no such file. A link is not followed.
    fn digest(&self, path: &RepoPath) -> Option<String> {
        let absolute = self.root.join(path.as_str());
        let folder = dunce::canonicalize(absolute.parent()?).ok()?;
        let file = folder.starts_with(&self.root).then(|| absolute.symlink_metadata().ok())??;
        let read = || (file.len() <= MAX_HASHED_BYTES).then(|| source::read(&absolute).ok())?;
        let indexed = self.files.at(path.as_str()).map(|record| record.content);
        Some(match indexed.or_else(|| Some(xxh3_64(&read()?))) {
            Some(content) => format!("{content:016x}"),
            None => format!("{} bytes at {}", file.len(), self.modified(path)?),
        })
    }
}
