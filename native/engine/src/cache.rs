//! Opens the graph's database, and replaces one that cannot be used.

use std::fs;
use std::path::Path;

use shadowgraph_graph::Graph;

use crate::Result;
use crate::shadow_folder::{Lock, Part, ShadowFolder};

const DATABASE: &str = ".shadow/cache/graph.db";
const SUFFIXES: [&str; 4] = ["-wal", "-shm", "-journal", ""];

pub struct Cache {
    pub graph: Graph,
    /// None if the database is in memory.
    identity: Option<String>,
}

impl Cache {
    pub fn in_memory() -> Result<Self> {
        Ok(Self { graph: Graph::create(None, "")?, identity: None })
    }

    pub fn open(folder: &ShadowFolder) -> Result<Self> {
        if let Some(cache) = Self::existing(folder) {
            return Ok(cache);
        }
        let _lock = folder.lock("index")?;
        Self::existing(folder).map_or_else(|| Self::create(folder), Ok)
    }

    pub fn replace(folder: &ShadowFolder) -> Result<Self> {
        let _lock = folder.lock("index")?;
        Self::create(folder)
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
        self.is_on_disk().then(|| folder.lock("index")).transpose()
    }

    fn existing(folder: &ShadowFolder) -> Option<Self> {
        let paths: Option<Vec<_>> = SUFFIXES
            .iter()
            .map(|suffix| folder.checked(&[DATABASE, suffix].concat()).ok())
            .collect();
        let path = paths?.pop()?;
        let identity = identity(&path)?;
        folder.create(Part::Cache).ok()?;
        Some(Self { graph: Graph::open(&path, &identity)?, identity: Some(identity) })
    }

    fn create(folder: &ShadowFolder) -> Result<Self> {
        let path = folder.create(Part::Cache)?.join("graph.db");
        for suffix in SUFFIXES {
            // Whatever cannot be removed makes the next step fail, with the reason.
            let _ = fs::remove_file(path.with_extension(["db", suffix].concat()));
        }
        fs::File::create_new(&path)
            .map_err(|cause| crate::Error::io(format_args!("create {DATABASE}"), &cause))?;
        let identity = identity(&path).unwrap_or_default();
        Ok(Self { graph: Graph::create(Some(&path), &identity)?, identity: Some(identity) })
    }
}

/// Ties a cache to this build and to this very file, so that one which was copied, or came with a
/// clone, is never believed.
fn identity(path: &Path) -> Option<String> {
    let file = path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    Some(format!(
        "{} {} {:?}",
        env!("SHADOWGRAPH_BUILD"),
        crate::source::inode(&file),
        file.created().ok()
    ))
}
