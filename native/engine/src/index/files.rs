//! The indexed files, by path and by id.

use rustc_hash::FxHashMap;
use shadowgraph_graph::FileRecord;
use shadowgraph_languages::{Language, Languages};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::FileId;

use crate::base::spelling;

#[derive(Default)]
pub struct Files {
    /// Sorted by path.
    all: Vec<(RepoPath, FileRecord)>,
    by_id: FxHashMap<FileId, usize>,
    by_path: FxHashMap<RepoPath, usize>,
    /// Only those whose paths are not ASCII.
    by_composed_path: FxHashMap<String, usize>,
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
        let by_composed_path = (all.iter().enumerate())
            .filter(|(_, (path, _))| !path.as_str().is_ascii())
            .map(|(rank, (path, _))| (spelling::composed(path.as_str()).into_owned(), rank))
            .collect();
        Self { all, by_id, by_path, by_composed_path }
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

    /// By the file's name, or else by what its text showed when it was indexed.
    pub fn language<'l>(&self, path: &str, languages: &'l Languages) -> Option<&'l Language> {
        languages.for_path(path).or_else(|| languages.named(&self.at(path)?.language))
    }

    /// The file at a path that code names, which may be in another Unicode form than the disk's.
    pub(super) fn named(&self, path: &str) -> Option<&FileRecord> {
        let alike = || self.by_composed_path.get(&*spelling::composed(path));
        self.by_path.get(path).or_else(alike).map(|&rank| &self.all[rank].1)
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
