//! Walks over the graph, and the symbols on which most depends.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Reached, SymbolId, Walk};

use super::View;
use crate::Result;

/// With the number of their direct dependents, most first. Tests and generated code neither
/// are listed nor count.
pub fn hot_spots(view: &View) -> Result<Vec<(SymbolId, u32)>> {
    let own = view.files.iter().filter(|(path, _)| view.is_product(path));
    let own: FxHashSet<_> = own.map(|(_, file)| file.id).collect();
    let is_own = |id: SymbolId| Ok(own.contains(&id.file()) && !view.graph.is_test_only(id)?);
    let mut spots = Vec::new();
    for (id, count) in view.graph.dependent_counts(is_own)? {
        spots.extend((!id.is_top_level() && is_own(id)?).then_some((id, count)));
    }
    spots.sort_by_key(|&(id, count)| {
        (std::cmp::Reverse(count), view.files.rank(id.file()), id.index())
    });
    Ok(spots)
}

/// Says so if the walk is cut short.
pub fn walk_graph(
    view: &View,
    starts: &[SymbolId],
    seeds: Vec<Reached>,
    walk: &Walk,
) -> Result<Vec<Reached>> {
    let reached = view.graph.walk(starts, seeds, walk, &|file| view.files.rank(file))?;
    if reached.len() == walk.limit {
        view.warn(format!(
            "only the nearest {} symbols were reached, so totals and lists are incomplete",
            walk.limit
        ));
    }
    Ok(reached)
}
