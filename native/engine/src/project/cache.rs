//! Opens the graph's database, and replaces one that cannot be used.
//!
//! Each build has its own, so that two versions on one workspace do not undo each other's work.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;
use std::time::Duration;

use shadowgraph_graph::Graph;
use tracing::debug;

use super::excerpts;
use super::shadow_folder::{Lock, Part, ShadowFolder};
use crate::base::stamp;
use crate::{Error, Result};

pub const DATABASE: &str = concat!(".shadow/cache/graph-", env!("SHADOWGRAPH_BUILD"), ".db");
const SUFFIXES: [&str; 4] = ["-wal", "-shm", "-journal", ""];
const LOCK: &str = "index";

/// The databases of other builds are kept up to this number, and for this long after their last change.
const OTHERS_KEPT: usize = 2;
const OTHERS_KEPT_FOR: Duration = Duration::from_hours(7 * 24);

pub struct Cache {
    pub graph: Graph,
    /// None if the database is in memory.
    identity: Option<String>,
    /// Whether it is in memory only because the disk failed.
    pub is_stand_in: bool,
}

impl Cache {
    pub fn in_memory() -> Result<Self> {
        Ok(Self { graph: Graph::create(None, "")?, identity: None, is_stand_in: false })
    }

    pub fn standing_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }

    pub fn open(folder: &ShadowFolder) -> Result<Self> {
        if let Some(cache) = Self::existing(folder) {
            return Ok(cache);
        }
        let _lock = folder.lock(LOCK)?;
        Self::existing(folder).map_or_else(|| Self::create(folder), Ok)
    }

    /// A new one in place of this damaged one, unless another process has seen to that.
    pub fn replace(self, folder: &ShadowFolder) -> Result<Self> {
        let Some(_lock) = self.lock(folder)? else { return Self::in_memory() };
        let is_replaced = !self.is_current(folder);
        drop(self);
        is_replaced
            .then(|| Self::existing(folder))
            .flatten()
            .map_or_else(|| Self::create(folder), Ok)
    }

    /// False once the file has been deleted or replaced.
    pub fn is_current(&self, folder: &ShadowFolder) -> bool {
        self.identity.is_none()
            || self.identity == folder.checked(DATABASE).ok().and_then(|path| identity(&path))
    }

    pub fn is_on_disk(&self) -> bool {
        self.identity.is_some()
    }

    /// Only one process indexes at a time. The others then find the work done.
    pub fn lock(&self, folder: &ShadowFolder) -> Result<Option<Lock>> {
        self.is_on_disk().then(|| folder.lock(LOCK)).transpose().map_err(Error::of_cache)
    }

    fn existing(folder: &ShadowFolder) -> Option<Self> {
        let paths: Option<Vec<_>> = SUFFIXES
            .iter()
            .map(|suffix| folder.checked(&[DATABASE, suffix].concat()).ok())
            .collect();
        let path = paths?.pop()?;
        let identity = identity(&path)?;
        folder.create(Part::Cache).ok()?;
        Some(Self {
            graph: Graph::open(&path, &identity)?,
            identity: Some(identity),
            is_stand_in: false,
        })
    }

    fn create(folder: &ShadowFolder) -> Result<Self> {
        let home = folder.create(Part::Cache)?;
        let path = home.join(Path::new(DATABASE).file_name().unwrap_or_default());
        debug!("creating {DATABASE}");
        remove(&path);
        remove_outdated(folder, &home);
        fs::File::create_new(&path)
            .map_err(|cause| Error::io(format_args!("create {DATABASE}"), &cause))?;
        let identity = identity(&path).unwrap_or_default();
        Ok(Self {
            graph: Graph::create(Some(&path), &identity)?,
            identity: Some(identity),
            is_stand_in: false,
        })
    }
}

/// Whatever cannot be removed is only in the way, and then makes the next step fail with the reason.
fn remove(database: &Path) {
    for suffix in SUFFIXES {
        let _ = fs::remove_file(database.with_extension(["db", suffix].concat()));
    }
}

fn remove_outdated(folder: &ShadowFolder, home: &Path) {
    let mut others: Vec<_> = (fs::read_dir(home).into_iter().flatten().flatten())
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "db"))
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    others.sort_by_key(|(modified, _)| Reverse(*modified));
    for (rank, (modified, path)) in others.iter().enumerate() {
        let is_old = modified.elapsed().is_ok_and(|age| age > OTHERS_KEPT_FOR);
        if rescue_excerpts(folder, path).is_ok() && (rank >= OTHERS_KEPT || is_old) {
            remove(path);
        }
    }
}

fn rescue_excerpts(folder: &ShadowFolder, other: &Path) -> Result<()> {
    let name =
        format!("{}/{}", Part::Cache.path(), other.file_name().unwrap_or_default().display());
    let is_plain = SUFFIXES.iter().all(|suffix| folder.checked(&[&name, *suffix].concat()).is_ok());
    let Some(identity) = identity(other).filter(|_| is_plain) else { return Ok(()) };
    excerpts::keep(folder, &excerpts::in_old_cache(other, &identity).unwrap_or_default())
}

/// Ties a cache to its build and to this very file, so that one which was copied, or came with a
/// clone, is never believed.
fn identity(path: &Path) -> Option<String> {
    let file = path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let name = path.file_name()?.display();
    Some(format!("{}/{name} {}", Part::Cache.path(), stamp::identity(&file)))
}
