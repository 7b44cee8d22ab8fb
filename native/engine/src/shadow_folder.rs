//! `.shadow/` on disk. It may have come with a clone, so no link in it is ever followed.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use crate::{Error, Result, atomic};

pub const SHADOW: &str = ".shadow";

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Notes,
    PrivateNotes,
    /// Proposals, by where they go once their checks hold.
    Proposals,
    PrivateProposals,
    Sessions,
    Cache,
}

pub struct ShadowFolder {
    root: PathBuf,
}

/// Held until it is dropped, or its process ends in any way.
pub struct Lock {
    _file: File,
}

impl Part {
    pub fn path(self) -> &'static str {
        match self {
            Self::Notes => ".shadow/notes",
            Self::PrivateNotes => ".shadow/local/notes",
            Self::Proposals => ".shadow/local/proposals",
            Self::PrivateProposals => ".shadow/local/private-proposals",
            Self::Sessions => ".shadow/local/sessions",
            Self::Cache => ".shadow/cache",
        }
    }

    /// The folder that must keep itself out of git.
    fn ignored_folder(self) -> Option<&'static str> {
        match self {
            Self::Notes => None,
            Self::Cache => Some(self.path()),
            _ => Some(".shadow/local"),
        }
    }
}

impl ShadowFolder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    /// The absolute form of `relative`, if it and all on the way are plain files or folders. A link
    /// may lead out of the root, and opening a pipe would wait for ever.
    pub fn checked(&self, relative: &str) -> Result<PathBuf> {
        let mut path = self.root.clone();
        for (depth, part) in relative.split('/').enumerate() {
            path.push(part);
            let fault = match path.symlink_metadata() {
                Ok(link) if link.is_symlink() => {
                    format!("a symbolic link, and ShadowGraph follows none inside {SHADOW}/")
                }
                Ok(found) if !found.is_file() && !found.is_dir() => "not a regular file".to_owned(),
                _ => continue,
            };
            let shown = Vec::from_iter(relative.split('/').take(depth + 1)).join("/");
            let hint = "Remove it, or put the real thing in its place.";
            return Err(Error::new("unsafe_path", format!("{shown} is {fault}"), hint));
        }
        Ok(path)
    }

    pub fn create(&self, part: Part) -> Result<PathBuf> {
        let path = self.checked(part.path())?;
        fs::create_dir_all(&path)
            .map_err(|cause| Error::io(format_args!("create {}", part.path()), &cause))?;
        if let Some(folder) = part.ignored_folder() {
            let ignore = self.checked(&format!("{folder}/.gitignore"))?;
            if !ignore.metadata().is_ok_and(|file| file.len() > 0) {
                fs::write(ignore, "*\n")
                    .map_err(|cause| Error::io(format_args!("write to {folder}"), &cause))?;
            }
        }
        Ok(path)
    }

    /// Waits for the lock of that name.
    pub fn lock(&self, name: &str) -> Result<Lock> {
        self.create(Part::Cache)?;
        let relative = format!("{}/{name}.lock", Part::Cache.path());
        let opened =
            File::options().create(true).append(true).read(true).open(self.checked(&relative)?);
        let locked = opened.and_then(|file| file.lock().map(|()| Lock { _file: file }));
        locked.map_err(|cause| Error::io(format_args!("lock {relative}"), &cause))
    }

    /// Writes the files, given by relative path, or with no text removes them. Each changes at once
    /// or not at all, and none is touched until all the texts are safely on disk.
    pub fn commit(&self, changes: &[(String, Option<String>)]) -> Result<()> {
        let scratch = self.create(Part::Cache)?;
        atomic::remove_abandoned(&scratch);
        let stage =
            |(relative, text): &(String, Option<String>)| -> Result<(PathBuf, Option<TempPath>)> {
                let staged = text
                    .as_ref()
                    .map(|text| atomic::stage(&scratch, text.as_bytes(), None))
                    .transpose();
                Ok((
                    self.checked(relative)?,
                    staged.map_err(|cause| Error::io(format_args!("write {relative}"), &cause))?,
                ))
            };
        let staged = changes.par_iter().map(stage).collect::<Result<Vec<_>>>()?;
        let mut folders: Vec<PathBuf> =
            staged.iter().filter_map(|(path, _)| Some(path.parent()?.to_owned())).collect();
        for ((path, text), (relative, _)) in staged.into_iter().zip(changes) {
            let done = match text {
                Some(text) => text.persist(&path).map_err(|failure| failure.error),
                None => fs::remove_file(&path).or_else(|cause| {
                    if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) }
                }),
            };
            done.map_err(|cause| Error::io(format_args!("change {relative}"), &cause))?;
        }
        folders.sort();
        folders.dedup();
        folders.iter().for_each(|folder| atomic::sync_folder(folder));
        Ok(())
    }
}
