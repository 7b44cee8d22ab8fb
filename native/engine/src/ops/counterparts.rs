//! One thing that is declared in several places: a function and its prototype or overload
//! signatures, or a class in parts.

use rustc_hash::FxHashSet;
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::facts::Flags;

use crate::Result;
use crate::view::{Table, View};

impl View<'_> {
    /// Adds the continuations of each, with all that is inside those.
    pub(super) fn with_continuations(&self, mut members: Vec<SymbolId>) -> Result<Vec<SymbolId>> {
        let mut seen: FxHashSet<SymbolId> = members.iter().copied().collect();
        for member in members.clone() {
            for rest in self.continuations(member)? {
                members.extend(self.with_inside(rest)?.into_iter().filter(|&it| seen.insert(it)));
            }
        }
        Ok(members)
    }

    /// Where the rest of the symbol is: a signature's definitions, or a class's other parts.
    fn continuations(&self, id: SymbolId) -> Result<Vec<SymbolId>> {
        let table = self.table_of(id)?;
        let symbol = &table.symbols[id.index()];
        if symbol.flags.contains(Flags::PARTIAL) && symbol.name.kind.is_type() {
            return self.other_parts(id, &table);
        }
        if !symbol.flags.contains(Flags::SIGNATURE) || !self.links_declarations(&table)? {
            return self.overloaded_by(id);
        }
        let relations = self.graph.relations_to(id)?.into_iter();
        Ok(relations.filter(|it| it.kind == EdgeKind::Implements).map(|it| it.source).collect())
    }

    /// For an overload's signature, the namesakes to which its calls lead.
    pub(super) fn overloaded_by(&self, id: SymbolId) -> Result<Vec<SymbolId>> {
        let table = self.table_of(id)?;
        if self.links_declarations(&table)? {
            return Ok(Vec::new());
        }
        let bodies = overload_bodies(&table, id.index()).into_iter();
        Ok(bodies.map(|index| SymbolId::new(id.file(), index)).collect())
    }

    /// Its continuations, and the prototypes or overload signatures of a definition.
    pub(crate) fn counterparts(&self, id: SymbolId) -> Result<Vec<SymbolId>> {
        let mut found = self.continuations(id)?;
        let table = self.table_of(id)?;
        if self.links_declarations(&table)? {
            let relations = self.graph.relations_from(id)?.into_iter();
            let prototypes = relations.filter(|it| it.kind == EdgeKind::Implements);
            found.extend(prototypes.map(|it| it.target));
        } else {
            let leads_here = |other: &usize| overload_bodies(&table, *other).contains(&id.index());
            let signatures = table.namesakes(id.index()).filter(leads_here);
            found.extend(signatures.map(|index| SymbolId::new(id.file(), index)));
        }
        Ok(found)
    }

    /// The other places whose notes are as much about the symbol at this one.
    pub(crate) fn counterpart_places(&self, place: &Place) -> Result<Vec<Place>> {
        if place.symbol().is_none() {
            return Ok(Vec::new());
        }
        let Some(id) = self.symbol_id(place)?.filter(|id| id.index() > 0) else {
            return Ok(Vec::new());
        };
        self.counterparts(id)?.into_iter().map(|each| self.place_of(each)).collect()
    }

    /// What the symbol is declared in: here, around its prototypes, and in other parts of those.
    pub(crate) fn holders(&self, id: SymbolId) -> Result<Vec<SymbolId>> {
        let mut holders = Vec::new();
        for each in std::iter::once(id).chain(self.counterparts(id)?) {
            let table = self.table_of(each)?;
            let parent = |&index: &usize| Some(table.symbols[index].parent as usize);
            let around = std::iter::successors(parent(&each.index()), parent);
            for index in around.take_while(|&index| index > 0) {
                let holder = SymbolId::new(each.file(), index);
                holders.push(holder);
                holders.extend(self.continuations(holder)?);
            }
        }
        Ok(holders)
    }

    pub(crate) fn place_of(&self, id: SymbolId) -> Result<Place> {
        Ok(self.table_of(id)?.place(id.index()))
    }

    fn links_declarations(&self, table: &Table) -> Result<bool> {
        Ok(self.settings(&table.path)?.is_some_and(|settings| settings.family.links_declarations()))
    }

    /// Whether a symbol of this file can have counterparts in other files.
    pub(crate) fn may_have_counterparts(&self, path: &RepoPath) -> Result<bool> {
        Ok(self.settings(path)?.is_some_and(|settings| settings.family.spreads_symbols()))
    }

    /// An open class can be added to from anywhere, and any other only from its own package.
    fn other_parts(&self, id: SymbolId, table: &Table) -> Result<Vec<SymbolId>> {
        let name = &table.symbols[id.index()].name.qualified;
        let is_open =
            self.settings(&table.path)?.is_some_and(|settings| settings.family.reopens_classes());
        let family = |path| self.language(path).map(|language| language.definition.family);
        let package = |path: &RepoPath| self.files.at(path.as_str()).map(|file| &file.package);
        let mut parts = Vec::new();
        for (other, symbol) in self.graph.symbols_named(name, |other| other == name)? {
            let path = self.path_of(other.file())?;
            let is_part = symbol.flags.contains(Flags::PARTIAL)
                && family(path) == family(&table.path)
                && (is_open || package(path) == package(&table.path));
            parts.extend((is_part && other != id).then_some(other));
        }
        parts.sort_by_key(|part| (self.files.rank(part.file()), part.index()));
        Ok(parts)
    }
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
