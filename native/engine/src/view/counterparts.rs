//! One thing that is declared in several places: a function and its prototype or overload
//! signatures, or a class in parts.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::facts::Flags;

use super::View;
use super::symbols::with_inside;
use super::table::Table;
use crate::Result;

/// Adds the continuations of each, with all that is inside those.
pub fn with_continuations(view: &View, mut members: Vec<SymbolId>) -> Result<Vec<SymbolId>> {
    let mut seen: FxHashSet<SymbolId> = members.iter().copied().collect();
    for member in members.clone() {
        for rest in continuations(view, member)? {
            members.extend(with_inside(view, rest)?.into_iter().filter(|&it| seen.insert(it)));
        }
    }
    Ok(members)
}

/// Where the rest of the symbol is: a signature's definitions, or a class's other parts.
fn continuations(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let table = view.table_of(id)?;
    let symbol = &table.symbols[id.index()];
    if symbol.flags.contains(Flags::PARTIAL) && symbol.name.kind.is_type() {
        return other_parts(view, id, &table);
    }
    definitions_of(view, id)
}

/// For a prototype or an overload's signature, the symbols to which its calls lead.
pub fn definitions_of(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let table = view.table_of(id)?;
    let symbol = &table.symbols[id.index()];
    if !symbol.flags.contains(Flags::SIGNATURE) || !links_declarations(view, &table)? {
        return overloaded_by(view, id);
    }
    let relations = view.graph.relations_to(id)?.into_iter();
    Ok(relations.filter(|it| it.kind == EdgeKind::Implements).map(|it| it.source).collect())
}

/// For an overload's signature, the namesakes to which its calls lead.
pub fn overloaded_by(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let table = view.table_of(id)?;
    if links_declarations(view, &table)? {
        return Ok(Vec::new());
    }
    let bodies = overload_bodies(&table, id.index()).into_iter();
    Ok(bodies.map(|index| SymbolId::new(id.file(), index)).collect())
}

/// Its continuations, and the prototypes or overload signatures of a definition.
pub fn counterparts_of(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let mut found = continuations(view, id)?;
    let table = view.table_of(id)?;
    if links_declarations(view, &table)? {
        let relations = view.graph.relations_from(id)?.into_iter();
        let prototypes = relations.filter(|it| it.kind == EdgeKind::Implements);
        found.extend(prototypes.map(|it| it.target));
    } else {
        let leads_here = |other: &usize| overload_bodies(&table, *other).contains(&id.index());
        let signatures = table.namesakes(id.index()).filter(leads_here);
        found.extend(signatures.map(|index| SymbolId::new(id.file(), index)));
    }
    Ok(found)
}

/// All the symbols that have this one among their counterparts, and perhaps more.
pub fn possible_counterparts(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let (table, mut found) = (view.table_of(id)?, Vec::new());
    if table.symbols[id.index()].flags.contains(Flags::PARTIAL) {
        found = other_parts(view, id, &table)?;
    }
    if links_declarations(view, &table)? {
        let edges = view.graph.relations_from(id)?.into_iter().chain(view.graph.relations_to(id)?);
        let edges = edges.filter(|it| it.kind == EdgeKind::Implements);
        found.extend(edges.map(|it| if it.source == id { it.target } else { it.source }));
    }
    Ok(found)
}

/// The other places whose notes are as much about the symbol at this one.
pub fn counterpart_places(view: &View, place: &Place) -> Result<Vec<Place>> {
    if place.symbol().is_none() {
        return Ok(Vec::new());
    }
    let Some(id) = view.symbol_id(place)?.filter(|id| !id.is_top_level()) else {
        return Ok(Vec::new());
    };
    counterparts_of(view, id)?.into_iter().map(|each| view.place_of(each)).collect()
}

/// What the symbol is declared in: here, around its prototypes, and in other parts of those.
pub fn holders_of(view: &View, id: SymbolId) -> Result<Vec<SymbolId>> {
    let mut holders = Vec::new();
    for each in std::iter::once(id).chain(counterparts_of(view, id)?) {
        let table = view.table_of(each)?;
        for index in table.around(each.index()).take_while(|&index| index != TOP_LEVEL) {
            let holder = SymbolId::new(each.file(), index);
            holders.push(holder);
            holders.extend(continuations(view, holder)?);
        }
    }
    Ok(holders)
}

fn links_declarations(view: &View, table: &Table) -> Result<bool> {
    Ok(view.settings(&table.path)?.is_some_and(|settings| settings.family.links_declarations()))
}

/// Whether a symbol of this file can have counterparts in other files.
pub fn may_have_counterparts(view: &View, path: &RepoPath) -> Result<bool> {
    Ok(view.settings(path)?.is_some_and(|settings| settings.family.spreads_symbols()))
}

/// An open class can be added to from anywhere, and any other only from its own package.
fn other_parts(view: &View, id: SymbolId, table: &Table) -> Result<Vec<SymbolId>> {
    let name = &table.symbols[id.index()].name.qualified;
    let is_open =
        view.settings(&table.path)?.is_some_and(|settings| settings.family.reopens_classes());
    let package = |path: &RepoPath| view.files.at(path.as_str()).map(|file| &file.package);
    let mut parts = Vec::new();
    for (other, symbol) in view.graph.symbols_named(name, |other| other == name)? {
        let path = view.path_of(other.file())?;
        let is_part = symbol.flags.contains(Flags::PARTIAL)
            && view.family(path) == view.family(&table.path)
            && (is_open || package(path) == package(&table.path));
        parts.extend((is_part && other != id).then_some(other));
    }
    parts.sort_by_key(|part| (view.files.rank(part.file()), part.index()));
    Ok(parts)
}

/// The namesakes of a signature that have a body, or else the first of them, as in an interface.
fn overload_bodies(table: &Table, index: usize) -> Vec<usize> {
    let is_signature = |index: usize| {
        let flags = table.symbols[index].flags;
        flags.contains(Flags::SIGNATURE) && !flags.intersects(Flags::GETTER | Flags::SETTER)
    };
    if !is_signature(index) || !table.symbols[index].name.kind.is_callable() {
        return Vec::new();
    }
    let mut bodies: Vec<usize> = table.namesakes(index).filter(|&it| !is_signature(it)).collect();
    if bodies.is_empty() {
        bodies.extend(table.namesakes(index).next().filter(|&first| first < index));
    }
    bodies
}
