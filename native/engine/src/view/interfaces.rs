//! The interfaces that a class fits without saying so. No edge leads from one to the other.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Heading, SymbolId, TOP_LEVEL};
use shadowgraph_resolve::interface_method_key;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::View;
use super::members::methods_inside;
use crate::Result;

/// The methods of interfaces through which the method may be called, other than its known bases.
pub fn fitted_by(view: &View, method: SymbolId) -> Result<Vec<SymbolId>> {
    let (table, mut fitted) = (view.table_of(method)?, Vec::new());
    let name = &table.symbols[method.index()].name;
    let is_open = name.kind == SymbolKind::Method
        && view.settings(&table.path)?.is_some_and(|it| it.family.fits_without_edges());
    let Some(family) = view.family(&table.path).filter(|_| is_open) else { return Ok(fitted) };
    for file in view.graph.providers(interface_method_key(family, name.simple()))? {
        let other = view.table_of(SymbolId::new(file, TOP_LEVEL))?;
        for index in other.declared().filter(|&at| other.symbols[at].name.simple() == name.simple())
        {
            let declared = SymbolId::new(file, index);
            fitted.extend(fits(view, method, declared)?.then_some(declared));
        }
    }
    Ok(fitted)
}

/// Whether it is a method of an interface that any class may fit.
pub fn is_of_structural_interface(view: &View, id: SymbolId) -> Result<bool> {
    let settings = view.settings(view.path_of(id.file())?)?;
    if !settings.is_some_and(|it| it.family.has_structural_types()) {
        return Ok(false);
    }
    let table = view.table_of(id)?;
    let symbol = &table.symbols[id.index()];
    let owner = &table.symbols[symbol.parent as usize];
    Ok(symbol.name.kind.is_callable()
        && (matches!(owner.name.kind, SymbolKind::Interface | SymbolKind::Type)
            || owner.flags.contains(Flags::INTERFACE)))
}

/// Whether `method` may stand for its namesake `declared`, though no edge says so. Half of the
/// interface's methods will do, since the rest may be inherited or optional.
pub fn fits(view: &View, method: SymbolId, declared: SymbolId) -> Result<bool> {
    let (own, other) = (view.path_of(method.file())?, view.path_of(declared.file())?);
    if view.family(own) != view.family(other)
        || !view.settings(own)?.is_some_and(|it| it.family.fits_without_edges())
        || !is_of_structural_interface(view, declared)?
        || is_of_structural_interface(view, method)?
    {
        return Ok(false);
    }
    let (has, wanted) = (names_beside(view, method)?, names_beside(view, declared)?);
    Ok(2 * has.intersection(&wanted).count() >= wanted.len()
        && view.graph.hierarchy(method, Heading::Dependencies)?.iter().all(|it| it.0 != declared))
}

fn names_beside(view: &View, method: SymbolId) -> Result<FxHashSet<String>> {
    let table = view.table_of(method)?;
    let holder = SymbolId::new(method.file(), table.symbols[method.index()].parent as usize);
    let name = |id: SymbolId| table.symbols[id.index()].name.simple().to_owned();
    Ok(methods_inside(view, holder)?.into_iter().map(name).collect())
}
