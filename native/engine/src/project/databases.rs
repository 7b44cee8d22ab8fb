//! What the small databases among the private files have in common.

use std::fs;
use std::path::PathBuf;

use shadowgraph_graph::{DatabaseFile, Trouble};

use super::shadow_folder::{LOCAL, ShadowFolder};
use crate::Result;
use crate::base::file_lock::FileLock;

pub(super) struct PrivateDatabase {
    pub path: PathBuf,
    lock: PathBuf,
}

impl PrivateDatabase {
    /// That called `NAME.db`. Nothing is created.
    pub fn locate(folder: &ShadowFolder, name: &str) -> Result<Self> {
        let file = |extension| folder.private(&format!("{LOCAL}/{name}.{extension}"));
        Ok(Self { path: file("db")?, lock: file("lock")? })
    }

    /// Even reading takes the lock, which on a disk without locks of its own stands in for SQLite's.
    pub fn locked<T>(&self, work: impl FnOnce(DatabaseFile) -> T) -> T {
        // A folder that cannot be written to can still be read.
        let lock = FileLock::take(&self.lock).ok();
        let has_locks = lock.as_ref().is_none_or(FileLock::is_of_system);
        work(DatabaseFile { path: &self.path, has_locks })
    }

    /// If the database turns out to be damaged, it is removed and the work is done again.
    pub fn with<T>(
        &self,
        work: impl Fn(DatabaseFile) -> shadowgraph_graph::Result<T>,
    ) -> shadowgraph_graph::Result<T> {
        self.locked(|file| match work(file) {
            Err(cause)
                if cause.trouble() == Trouble::Damaged && fs::remove_file(&self.path).is_ok() =>
            {
                work(file)
            }
            result => result,
        })
    }
}
