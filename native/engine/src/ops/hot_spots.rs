//! The symbols on which most depends.

use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;

use crate::Result;
use crate::view::View;

impl View<'_> {
    /// With the number of their direct dependents, most first. Tests and generated code neither
    /// are listed nor count.
    pub fn hot_spots(&self) -> Result<Vec<(SymbolId, u32)>> {
        let own =
            self.files.iter().filter(|(path, _)| !self.is_test(path) && !self.is_generated(path));
        let own: FxHashSet<_> = own.map(|(_, file)| file.id).collect();
        let test_only = self.test_only_symbols(own.iter().copied())?;
        let is_own = |id: SymbolId| own.contains(&id.file()) && !test_only.contains(&id);
        let counts = self.graph.dependent_counts(is_own)?.into_iter();
        let mut spots: Vec<_> = counts.filter(|(id, _)| id.index() != 0 && is_own(*id)).collect();
        spots.sort_by_key(|&(id, count)| {
            (std::cmp::Reverse(count), self.files.rank(id.file()), id.index())
        });
        Ok(spots)
    }
}
