//! Opens the graph's database, and replaces one that cannot be used.

mod site;

use shadowgraph_graph::Graph;
use tracing::debug;

use self::site::{Site, identity};
use super::shadow_folder::{Part, ShadowFolder};
use crate::api::ErrorCode;
use crate::base::file_lock::FileLock;
use crate::{Error, Result};

const LOCK: &str = "index";

pub struct Cache {
    pub graph: Graph,
    /// With the identity of its file. None if the database is in memory.
    site: Option<(Site, String)>,
    /// Whether it is in memory only because the disk failed.
    pub is_stand_in: bool,
}

impl Cache {
    pub fn in_memory() -> Result<Self> {
        Ok(Self { graph: Graph::create(None, "")?, site: None, is_stand_in: false })
    }

    pub fn copy_in_memory(&self) -> Result<Self> {
        Ok(Self { graph: self.graph.copy()?, site: None, is_stand_in: false })
    }

    pub fn standing_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }

    pub fn open(folder: &ShadowFolder) -> Result<Self> {
        let site = Site::of(folder.root());
        if let Some(cache) = Self::existing(folder, &site) {
            return Ok(cache);
        }
        let lock = folder.lock(LOCK)?;
        if site == Site::SharedDisk && !lock.is_of_system() {
            return Err(Error::new(
                ErrorCode::UnwritableCache,
                "this network disk has no locks, and XDG_CACHE_HOME names no folder on a local one",
                "Set XDG_CACHE_HOME to a folder on this machine's own disk.",
            ));
        }
        Self::existing(folder, &site).map_or_else(|| Self::create(folder, site), Ok)
    }

    /// A new one in place of this damaged one, unless another process has seen to that.
    pub fn replace(self, folder: &ShadowFolder) -> Result<Self> {
        let (_lock, is_replaced) = (self.lock(folder)?, !self.is_current(folder));
        drop(self.graph);
        let Some((site, _)) = self.site else { return Self::in_memory() };
        is_replaced
            .then(|| Self::existing(folder, &site))
            .flatten()
            .map_or_else(|| Self::create(folder, site), Ok)
    }

    /// False once the file has been deleted or replaced.
    pub fn is_current(&self, folder: &ShadowFolder) -> bool {
        self.site.as_ref().is_none_or(|(site, known)| {
            site.path(folder).ok().and_then(|path| identity(&path)).as_ref() == Some(known)
        })
    }

    pub fn is_on_disk(&self) -> bool {
        self.site.is_some()
    }

    /// Its file, as people are told it. None if it is in memory.
    pub fn shown(&self) -> Option<String> {
        self.site.as_ref().map(|(site, _)| site.shown())
    }

    /// Only one process indexes at a time. The others then find the work done.
    pub fn lock(&self, folder: &ShadowFolder) -> Result<Option<FileLock>> {
        self.is_on_disk().then(|| folder.lock(LOCK)).transpose().map_err(Error::of_cache)
    }

    fn existing(folder: &ShadowFolder, site: &Site) -> Option<Self> {
        let path = site.path(folder).ok().filter(|_| site.is_plain(folder))?;
        let identity = identity(&path)?;
        folder.create(Part::Cache).ok()?;
        Some(Self {
            graph: Graph::open(&path, &identity)?,
            site: Some((site.clone(), identity)),
            is_stand_in: false,
        })
    }

    fn create(folder: &ShadowFolder, site: Site) -> Result<Self> {
        debug!("creating {}", site.shown());
        let path = site.prepare(folder)?;
        let identity = identity(&path).unwrap_or_default();
        Ok(Self {
            graph: Graph::create(Some((&path, site.journal())), &identity)?,
            site: Some((site, identity)),
            is_stand_in: false,
        })
    }
}
