//! The commit that a branch started from.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, io};

use rayon::prelude::*;
use shadowgraph_notes::{NoteRecord, Place, RepoPath, format};
use tempfile::TempDir;

use super::breaches::{Breaches, Sought, binds, find_breaches};
use crate::api::Severity;
use crate::base::{disks, source};
use crate::git::TreeEntry;
use crate::project::config::{self, Config};
use crate::view::View;
use crate::{Error, Result, Workspace};

/// Fewer are not worth starting git again.
const FILES_PER_PROCESS: usize = 500;
/// A file in memory takes a whole number of these.
const PAGE_BYTES: usize = 4096;

pub(super) struct Base<'c> {
    pub commit: &'c str,
    pub files: Vec<TreeEntry>,
    pub config: Config,
    /// Constraints of this severity or graver must come through the branch unchanged.
    pub guarded: Severity,
}

impl<'c> Base<'c> {
    pub fn new(workspace: &Workspace, commit: &'c str, guarded: Severity) -> Result<Self> {
        let mut files = workspace.project.git.tree(commit, ".")?;
        if let Some(listing) = &workspace.known.listing {
            files.iter_mut().for_each(|file| file.path = listing.spelt(&file.path));
        }
        let bytes = match files.iter().find(|file| file.path.as_str() == config::PATH) {
            Some(settings) => workspace.project.git.blobs()?.read_entry(commit, settings)?,
            None => None,
        };
        let text = bytes.and_then(|bytes| source::decode(&bytes, None).ok());
        let parse = |text: &str| Config::parse(text.to_owned(), &workspace.project.languages);
        // A branch must be able to mend settings that are broken at its base.
        let config =
            parse(text.as_ref().map_or("", |text| text.as_str())).or_else(|_| parse(""))?;
        Ok(Self { commit, files, config, guarded })
    }

    pub fn guards(&self, note: &NoteRecord) -> bool {
        !note.archived
            && note.severity_in_force().is_some_and(|it| Severity::from(it) <= self.guarded)
    }

    pub fn has(&self, view: &View, place: &Place) -> Result<bool> {
        let path = place.path();
        let entry = self.files.iter().find(|each| path.holds(each.path.as_str()));
        let (Some(entry), Some(name), Some(language)) =
            (entry, place.symbol(), view.language(path))
        else {
            return Ok(entry.is_some());
        };
        let bytes = view.project.git.blobs()?.read_entry(self.commit, entry)?.unwrap_or_default();
        let Ok(text) = source::decode(&bytes, Some(language)) else { return Ok(false) };
        let table = view.parse_version(language, path, &text)?;
        Ok(table.is_ok_and(|table| table.symbols.iter().any(|symbol| symbol.name == *name)))
    }

    /// What is wrong at the base. The branch's new checks are run on it too, so that a rule can be
    /// adopted on code that already breaks it.
    pub fn breaches(&self, workspace: &Workspace, sought: Sought) -> Result<Breaches> {
        let copy = self.check_out(workspace)?;
        let rules =
            |note: &NoteRecord| Vec::from_iter(note.checks.iter().map(|it| it.rule.clone()));
        for note in workspace
            .notes
            .store
            .notes
            .iter()
            .filter(|it| binds(it) && !it.record.checks.is_empty())
        {
            let path = copy.path().join(note.path());
            let text = source::read(&path).and_then(|bytes| source::decode(&bytes, None)).ok();
            let then = text.and_then(|text| format::read(&text).ok());
            if then.is_none_or(|then| {
                rules(&then) != rules(&note.record)
                    || then.kind != note.record.kind
                    || then.archived
            }) {
                write(&path, format::write(&note.record).as_bytes())?;
            }
        }
        let exclude = self.config.exclude_tracked.clone();
        // Code that the branch is the first to read may have been wrong all along.
        let extensions = workspace.project.config.extensions.clone();
        let config = Config { indexes_ignored: true, exclude, extensions, ..self.config.clone() };
        breaches_in(workspace.variant(Some(copy.path()), config)?, sought)
    }

    /// In memory if it fits, since some disks take milliseconds to remove each folder.
    fn check_out(&self, workspace: &Workspace) -> Result<TempDir> {
        let in_memory =
            disks::in_memory().filter(|(_, room)| self.files.len() * PAGE_BYTES < *room);
        // Whatever else goes wrong there goes wrong again, and is reported then.
        let copy =
            in_memory.and_then(|(folder, room)| self.check_out_in(workspace, folder, room).ok());
        copy.map_or_else(|| self.check_out_in(workspace, &env::temp_dir(), usize::MAX), Ok)
    }

    /// Written from the objects, so that no hook or filter of the repository's runs.
    fn check_out_in(&self, workspace: &Workspace, folder: &Path, room: usize) -> Result<TempDir> {
        let mut builder = tempfile::Builder::new();
        // Other users of the machine may not read the code.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let copy = builder.prefix("shadowgraph-").tempdir_in(folder).map_err(failed)?;
        let git = &workspace.project.git;
        let taken = AtomicUsize::new(0);
        let listing = workspace.known.listing.as_ref();
        let is_absent =
            |path: &RepoPath| listing.is_some_and(|listing| listing.is_outside_cone(path));
        let entries = Vec::from_iter(self.files.iter().filter(|entry| !is_absent(&entry.path)));
        let write_all = |entries: &[&TreeEntry]| {
            git.read_entries(self.commit, entries, |entry, bytes| {
                let size = bytes.len().next_multiple_of(PAGE_BYTES);
                if taken.fetch_add(size, Ordering::Relaxed).saturating_add(size) > room {
                    return Err(failed(io::ErrorKind::StorageFull.into()));
                }
                write(&copy.path().join(entry.path.as_str()), bytes)
            })
        };
        let share = entries.len().div_ceil(rayon::current_num_threads()).max(FILES_PER_PROCESS);
        let outcomes: Vec<Result<()>> = entries.par_chunks(share).map(write_all).collect();
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(copy)
    }
}

pub(super) fn breaches_in(mut workspace: Workspace, sought: Sought) -> Result<Breaches> {
    workspace
        .for_others(|workspace| workspace.query(|view, notes| find_breaches(view, notes, sought)))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let with_folder = |_| {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)
    };
    fs::write(path, bytes).or_else(with_folder).map_err(failed)
}

fn failed(cause: io::Error) -> Error {
    Error::io("copy the base commit to a temporary folder", &cause)
}
