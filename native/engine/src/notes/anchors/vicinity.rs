//! The code whose notes a request needs, so that the others need not be placed.

use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{Place, RepoPath};

use crate::Result;
use crate::notes::Notes;
use crate::notes::store::StoredNote;
use crate::view::View;
use crate::view::counterparts::{may_have_counterparts, possible_counterparts};

#[derive(Default)]
pub struct Vicinity {
    files: FxHashSet<RepoPath>,
    folders: FxHashSet<RepoPath>,
    is_everything: bool,
}

impl Vicinity {
    /// The files of the symbols and of their counterparts.
    pub fn of(view: &View, notes: &Notes, symbols: impl Iterator<Item = SymbolId>) -> Result<Self> {
        let mut symbols = Vec::from_iter(symbols.filter(|id| view.files.path(id.file()).is_some()));
        symbols.sort_unstable();
        symbols.dedup();
        let (mut vicinity, mut spread) = (Self::default(), Vec::<SymbolId>::new());
        for of_one_file in symbols.chunk_by(|left, right| left.file() == right.file()) {
            let path = view.path_of(of_one_file[0].file())?;
            vicinity.files.insert(path.clone());
            if may_have_counterparts(view, path)? {
                spread.extend(of_one_file);
            }
        }
        // Finding a symbol's counterparts takes about as long as placing a note.
        vicinity.is_everything = spread.len() > notes.store.notes.len();
        for &id in spread.iter().filter(|_| !vicinity.is_everything) {
            for other in possible_counterparts(view, id)? {
                vicinity.files.insert(view.path_of(other.file())?.clone());
            }
        }
        Ok(vicinity)
    }

    /// Adds files, with the folders that hold them.
    pub fn add<'p>(&mut self, files: impl IntoIterator<Item = &'p RepoPath>) {
        for file in files {
            self.files.insert(file.clone());
            self.folders.extend(std::iter::successors(file.parent(), RepoPath::parent));
        }
    }

    /// None for all there are.
    pub(super) fn files(&self) -> Option<Vec<&RepoPath>> {
        (!self.is_everything).then(|| self.files.iter().collect())
    }

    /// Whether it is on one of the folders, or on one that is gone and may have become that.
    pub(super) fn has_folder_of(&self, view: &View, note: &StoredNote) -> bool {
        let is_near = |path: &RepoPath| self.folders.contains(path) || !view.is_folder(path);
        let mut places = note.record.anchors.iter().map(|anchor| &anchor.place);
        !self.folders.is_empty()
            && places.any(|it| matches!(it, Place::Folder(path) if is_near(path)))
    }
}
