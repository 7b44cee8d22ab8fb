//! The indexed files, by path and by id.

use rustc_hash::FxHashMap;
use shadowgraph_graph::FileRecord;
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;

#[derive(Default)]
pub struct Files {
    /// Sorted by path.
    all: Vec<(RepoPath, FileRecord)>,
    by_id: FxHashMap<FileId, usize>,
    by_path: FxHashMap<RepoPath, usize>,
}

impl Files {
    /// The records are sorted by path.
    pub fn new(records: Vec<FileRecord>) -> Self {
        let all: Vec<_> = records
            .into_iter()
            .filter_map(|file| Some((RepoPath::new(&file.path)?, file)))
            .collect();
        let by_id = all.iter().enumerate().map(|(rank, (_, file))| (file.id, rank)).collect();
        let by_path =
            all.iter().enumerate().map(|(rank, (path, _))| (path.clone(), rank)).collect();
        Self { all, by_id, by_path }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&RepoPath, &FileRecord)> {
        self.all.iter().map(|(path, file)| (path, file))
    }

    /// Those in the graph, at or under `scope`.
    pub fn indexed_in(&self, scope: &RepoPath) -> impl Iterator<Item = (&RepoPath, &FileRecord)> {
        self.iter().filter(|(path, file)| file.skipped.is_none() && scope.holds(path.as_str()))
    }

    pub fn at(&self, path: &str) -> Option<&FileRecord> {
        self.by_path.get(path).map(|&rank| &self.all[rank].1)
    }

    pub(super) fn get_mut(&mut self, id: FileId) -> Option<&mut FileRecord> {
        self.by_id.get(&id).map(|&rank| &mut self.all[rank].1)
    }

    /// The lowest id above all that are in use.
    pub fn spare_id(&self) -> FileId {
        FileId(self.by_id.keys().map(|id| id.0).max().unwrap_or(0) + 1)
    }

    pub fn path(&self, id: FileId) -> Option<&RepoPath> {
        self.by_id.get(&id).map(|&rank| &self.all[rank].0)
    }

    /// Its place in the order of paths.
    pub fn rank(&self, id: FileId) -> usize {
        self.by_id.get(&id).copied().unwrap_or(usize::MAX)
    }
}
