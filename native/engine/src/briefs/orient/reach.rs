//! How widely symbols are used. One that a single file uses a hundred times is no landmark.

use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::EdgeKind;

use crate::Result;
use crate::view::View;

pub struct Reach {
    pub id: SymbolId,
    pub dependents: u32,
    pub files: u32,
}

impl View<'_> {
    /// The hot spots that the most files use. They are given with the most dependents first.
    pub(super) fn widest(&self, spots: Vec<(SymbolId, u32)>, limit: usize) -> Result<Vec<Reach>> {
        let mut widest: Vec<Reach> = Vec::new();
        for (id, dependents) in spots {
            // No symbol is used in more files than it has dependents.
            if widest.len() == limit && widest.last().is_none_or(|last| last.files >= dependents) {
                break;
            }
            // A setter, or an overload, is the same landmark as its namesake.
            if self.graph.symbol(id)?.name.ordinal > 1 {
                continue;
            }
            let uses = self.graph.uses_of(id)?.into_iter();
            let uses = uses.filter(|edge| edge.kind != EdgeKind::Imports && edge.source != id);
            let mut files: FxHashSet<_> = uses.map(|edge| edge.source.file()).collect();
            files.retain(|&file| self.files.path(file).is_some_and(|path| self.is_product(path)));
            let files = files.len() as u32;
            let at = widest.partition_point(|other| other.files >= files);
            widest.insert(at, Reach { id, dependents, files });
            widest.truncate(limit);
        }
        Ok(widest)
    }
}
