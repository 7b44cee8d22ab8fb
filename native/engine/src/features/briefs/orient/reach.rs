//! How widely symbols are used. One that a single file uses a hundred times is no landmark.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_resolve::{EdgeKind, FileId};

use super::asides::is_aside;
use crate::Result;
use crate::view::View;
use crate::view::reach::hot_spots;

pub struct Reach {
    pub id: SymbolId,
    pub dependents: u32,
    pub files: u32,
}

/// The hot spots by which a newcomer can find their way, with the most dependents first: neither
/// members nor overloads, and none in examples if there are others.
pub fn find_landmarks(view: &View) -> Result<Vec<(SymbolId, u32)>> {
    let (mut main, mut aside) = (Vec::new(), Vec::new());
    for (id, dependents) in hot_spots(view)? {
        let table = view.table_of(id)?;
        let name = &table.symbols[id.index()].name;
        if name.qualifier().is_none() && name.ordinal == 1 {
            if is_aside(&table.path) { &mut aside } else { &mut main }.push((id, dependents));
        }
    }
    Ok(if main.is_empty() { aside } else { main })
}

/// The files that use it, without tests and generated code.
pub fn files_using(view: &View, id: SymbolId) -> Result<FxHashSet<FileId>> {
    let uses = view.graph.uses_of(id)?.into_iter();
    let uses = uses.filter(|edge| edge.kind != EdgeKind::Imports && edge.source != id);
    let mut files = FxHashSet::default();
    for Use { source, .. } in uses {
        if !view.is_test(source)? && !view.is_generated(view.path_of(source.file())?) {
            files.insert(source.file());
        }
    }
    Ok(files)
}

/// The landmarks that the most files use. They are given with the most dependents first.
pub fn widest_used(view: &View, spots: Vec<(SymbolId, u32)>, limit: usize) -> Result<Vec<Reach>> {
    let mut widest: Vec<Reach> = Vec::new();
    for (id, dependents) in spots {
        // No symbol is used in more files than it has dependents.
        if widest.len() == limit && widest.last().is_none_or(|last| last.files >= dependents) {
            break;
        }
        let files = files_using(view, id)?.len() as u32;
        let at = widest.partition_point(|other| other.files >= files);
        widest.insert(at, Reach { id, dependents, files });
        widest.truncate(limit);
    }
    Ok(widest)
}
