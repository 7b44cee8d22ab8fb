//! Code that did not change, but whose names no longer mean what they did: because a symbol was
//! removed or moved, or an import, an export or the path of a route was changed.
//!
//! The old edges are gone from the graph, so the files concerned are resolved once more against
//! the old versions of those that changed.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{FileRecord, Graph, Spot, Step, SymbolId, TOP_LEVEL};
use shadowgraph_notes::Place;
use shadowgraph_resolve::{
    Edge, EdgeKind, FileId, ImportRecord, Key, LooseCall, Resolution, SymbolRef, Wires, link,
};
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::wiring::Wiring;

use super::changes::{Differences, SymbolChange};
use crate::Result;
use crate::api::Change;
use crate::index::Replacement;
use crate::view::symbols::SymbolVersion;
use crate::view::{Table, View};

/// An edge that the change took away.
pub struct LostEdge {
    /// The changed symbol to blame, where it is now if it still is.
    pub cause: Place,
    pub step: Step,
}

/// The workspace as it was.
struct Past<'v, 'w> {
    view: &'v View<'w>,
    tables: FxHashMap<FileId, Arc<Table>>,
    /// Where each removed or moved symbol is now; for a removed one, where it was.
    fates: FxHashMap<Place, Place>,
}

/// Adds a file's top level to the `differences` where only its imports are to blame.
pub fn lost_edges(view: &View, differences: &mut Differences) -> Result<Vec<LostEdge>> {
    let gone = differences.symbols.iter().filter(|each| each.change != Change::Modified);
    let fates = gone
        .filter_map(|each| Some((each.before.as_ref()?.place(), each.latest()?.place())))
        .collect();
    let mut past = Past { view, tables: FxHashMap::default(), fates };
    let (resolving, spare_ids) = (view.resolving(), (view.files.spare_id().0..).map(FileId));
    let (mut replacements, mut keys) = (Vec::new(), FxHashSet::default());
    for ((table, facts), spare) in
        std::mem::take(&mut differences.old_files).into_iter().zip(spare_ids)
    {
        let (path, now) = (table.path.as_str(), view.files.at(table.path.as_str()));
        let Some(language) = view.language(&table.path) else { continue };
        if now.is_none_or(|now| now.interface != facts.interface) {
            keys.extend([Key::interface(path), Key::existence(path)]);
            keys.extend(resolving.provided_keys(language, path, &facts)?);
        } else if !is_wired_to(&facts) && !differs_in_imports(view, now, &facts)? {
            continue;
        }
        let id = now.map_or(spare, |file| file.id);
        replacements.push(Replacement { id, path: table.path.clone(), facts });
        past.tables.insert(id, table);
    }
    let mut due = view.graph.files_consulting(&keys)?;
    due.extend(past.tables.keys());
    due.sort_by_key(|&file| (view.files.rank(file), file));
    due.dedup();
    let (mut lost, mut old_wires) = (Vec::new(), Vec::new());
    let mut newly_importing = FxHashSet::default();
    for (&file, resolution) in
        due.iter().zip(resolving.run_with(&replacements, view.files, view.graph, &due)?)
    {
        past.find_lost(file, &resolution, &mut lost)?;
        if past.find_other_libraries(file, &resolution, &mut lost)? {
            newly_importing.insert(file);
        }
        old_wires.push((file, resolution.wires));
    }
    past.find_lost_links(old_wires, &mut lost)?;
    let mut listed: FxHashSet<Place> =
        differences.symbols.iter().filter_map(|each| Some(each.latest()?.place())).collect();
    let edited: FxHashSet<_> = listed.iter().map(|place| place.path().clone()).collect();
    for (id, table) in replacements.iter().filter_map(|each| past.tables.get_key_value(&each.id)) {
        let top = table.place(TOP_LEVEL);
        // An import that no changed code needs is there for what loading it does.
        let is_loaded_anew = newly_importing.contains(id) && !edited.contains(&table.path);
        if (is_loaded_anew || lost.iter().any(|edge| edge.cause == top)) && listed.insert(top) {
            let after =
                view.table(&table.path)?.map(|table| SymbolVersion { table, index: TOP_LEVEL });
            let change = if after.is_some() { Change::Modified } else { Change::Removed };
            differences.symbols.push(SymbolChange {
                change,
                before: Some(SymbolVersion { table: table.clone(), index: TOP_LEVEL }),
                after,
            });
        }
    }
    Ok(lost)
}

/// Whether the links of other files can depend on it. They cannot if it only sends.
fn is_wired_to(facts: &Facts) -> bool {
    facts.wiring.as_deref().is_some_and(|wiring| {
        let Wiring { routes, prefixes, mounts, aliases, guard_uses, settings, events, .. } = wiring;
        routes.len() + prefixes.len() + mounts.len() + aliases.len() > 0
            || guard_uses.len() + settings.len() > 0
            || events.iter().any(|event| event.listener.is_some())
    })
}

fn differs_in_imports(view: &View, now: Option<&FileRecord>, then: &Facts) -> Result<bool> {
    let Some(now) = now else { return Ok(true) };
    let spelt = |facts: &Facts| -> Vec<_> {
        let names = facts.imports.iter().flat_map(|it| [Some(it.specifier), it.item]).flatten();
        names.map(|name| facts.name(name).to_owned()).collect()
    };
    Ok(spelt(then) != spelt(&Graph::decode_facts(&view.graph.encoded_facts(now.id)?)?))
}

impl Past<'_, '_> {
    /// Finds unchanged code whose calls now go to another library. Also says whether the file has
    /// a new import that leads to no file.
    fn find_other_libraries(
        &self,
        file: FileId,
        then: &Resolution,
        lost: &mut Vec<LostEdge>,
    ) -> Result<bool> {
        let Some(table) = self.tables.get(&file).filter(|_| self.view.files.path(file).is_some())
        else {
            return Ok(false);
        };
        for calls in then.loose_calls.chunk_by(|left, right| left.source == right.source) {
            let old = SymbolRef { file, index: calls[0].source };
            let Some(source) = self.today(old)? else { continue };
            let now = self.view.graph.loose_calls_by(source)?;
            let is_gone =
                |call: &LooseCall| call.external && now.iter().all(|it| it.name != call.name);
            if calls.iter().any(is_gone) && !self.has_changed(old, source)? {
                let step = Step::unwritten(source, source, EdgeKind::Calls, true);
                lost.push(LostEdge { cause: table.place(TOP_LEVEL), step });
            }
        }
        let imports = self.view.graph.imports_of(file)?.into_iter().map(|row| row.import);
        let is_new =
            |it: &ImportRecord| then.imports.iter().all(|old| old.specifier != it.specifier);
        Ok(imports.filter(|it| it.file.is_none()).any(|it| is_new(&it)))
    }

    fn find_lost(&self, file: FileId, then: &Resolution, lost: &mut Vec<LostEdge>) -> Result<()> {
        let view = self.view;
        let kept: FxHashSet<(SymbolId, SymbolId)> =
            view.graph.uses_in(file)?.iter().map(|edge| (edge.source, edge.target)).collect();
        let consults = |table: &&Arc<Table>| {
            then.consulted.binary_search(&Key::interface(table.path.as_str())).is_ok()
        };
        let suspect = self
            .tables
            .get(&file)
            .or_else(|| self.tables.values().filter(consults).min_by_key(|table| &table.path));
        for edge in then.edges.iter().filter(|edge| edge.exact) {
            let (Some(source), target) = (self.today(edge.source)?, self.today(edge.target)?)
            else {
                continue;
            };
            let is_rewritten =
                self.tables.contains_key(&file) && self.has_changed(edge.source, source)?;
            if is_rewritten || target.is_some_and(|target| kept.contains(&(source, target))) {
                continue;
            }
            let fate = self.fates.get(&self.place(edge.target)?).cloned();
            // An import that was only taken away harms nothing. One that now fails does.
            if edge.kind != EdgeKind::Imports || !self.tables.contains_key(&file) {
                lost.extend(
                    fate.or_else(|| suspect.map(|table| table.place(TOP_LEVEL)))
                        .map(|cause| LostEdge { cause, step: self.step(file, edge, source) }),
                );
            }
        }
        // Calls through a base or an interface used to reach a method that is gone.
        for (method, base, exact) in then.related(|it| self.tables.contains_key(&it.file)) {
            let (Some(cause), Some(base)) =
                (self.fates.get(&self.place(method)?), self.today(base)?)
            else {
                continue;
            };
            for call in view.graph.uses_of(base)?.into_iter().filter(|call| call.dispatches) {
                let step = Step {
                    to: call.source,
                    kind: call.kind,
                    exact: call.exact && exact,
                    site: (call.source, Spot::Line(call.at.line)),
                    through: Some(base),
                };
                lost.push(LostEdge { cause: cause.clone(), step });
            }
        }
        Ok(())
    }

    /// Requests that used to reach a route, and events that used to reach a listener.
    fn find_lost_links(&self, old: Vec<(FileId, Wires)>, lost: &mut Vec<LostEdge>) -> Result<()> {
        if old.iter().all(|(_, wires)| wires.is_empty()) {
            return Ok(());
        }
        let view = self.view;
        let mut wires: FxHashMap<FileId, Wires> = view.graph.wires()?.into_iter().collect();
        let is_same = |(file, then): &(FileId, Wires)| {
            wires.get(file).map_or(then.is_empty(), |now| now == then)
        };
        if old.iter().all(is_same) {
            return Ok(());
        }
        wires.extend(old);
        let mut wires = Vec::from_iter(wires);
        wires.sort_by_key(|(file, _)| (view.files.rank(*file), *file));
        let is_changed = |symbol: SymbolRef| self.tables.contains_key(&symbol.file);
        let mut kept: FxHashMap<SymbolId, FxHashSet<SymbolId>> = FxHashMap::default();
        for edge in link(&wires).edges {
            let Some(source) = self.today(edge.source)? else { continue };
            if is_changed(edge.source) && self.has_changed(edge.source, source)? {
                continue;
            }
            let targets = match kept.entry(source) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(free) => {
                    free.insert(view.graph.uses_by(source)?.iter().map(|it| it.target).collect())
                }
            };
            if !self.today(edge.target)?.is_some_and(|target| targets.contains(&target)) {
                let place = self.place(edge.target)?;
                let cause = self.fates.get(&place).cloned().unwrap_or(place);
                lost.push(LostEdge { cause, step: self.step(edge.source.file, &edge, source) });
            }
        }
        Ok(())
    }

    fn step(&self, file: FileId, edge: &Edge, source: SymbolId) -> Step {
        // Lines in a file that changed are those of its old version.
        let line = if self.tables.contains_key(&file) { 0 } else { edge.at.line };
        Step {
            to: source,
            kind: edge.kind,
            exact: edge.exact,
            site: (source, Spot::Line(line)),
            through: None,
        }
    }

    fn has_changed(&self, then: SymbolRef, now: SymbolId) -> Result<bool> {
        let before = self
            .tables
            .get(&then.file)
            .map(|table| table.symbols[then.index.0 as usize].fingerprint);
        Ok(before != Some(self.view.table_of(now)?.symbols[now.index()].fingerprint))
    }

    fn place(&self, symbol: SymbolRef) -> Result<Place> {
        let table = self
            .tables
            .get(&symbol.file)
            .cloned()
            .map_or_else(|| self.view.table_of(symbol.into()), Ok)?;
        Ok(table.place(symbol.index.0 as usize))
    }

    /// What has that symbol's place now.
    fn today(&self, symbol: SymbolRef) -> Result<Option<SymbolId>> {
        match self.tables.contains_key(&symbol.file) {
            true => self.view.symbol_id(&self.place(symbol)?),
            false => Ok(Some(symbol.into())),
        }
    }
}
