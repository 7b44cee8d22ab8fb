//! When each of some symbols last changed.

use crate::Result;
use crate::api::{AgesRequest, SymbolAge};
use crate::history::ages::recent_changes;
use crate::view::View;
use crate::view::symbols::graph_symbol;

pub fn ages(view: &View, request: &AgesRequest) -> Result<Vec<SymbolAge>> {
    let ids = request.targets.iter().map(|target| graph_symbol(view, target).ok());
    let ages = recent_changes(view, ids.collect())?;
    let pairs = request.targets.iter().cloned().zip(ages);
    Ok(pairs.map(|(target, changed)| SymbolAge { target, changed }).collect())
}
