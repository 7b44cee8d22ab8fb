//! Symbols that a framework, a library or the language itself may call.

use rustc_hash::FxHashMap;
use shadowgraph_graph::{Graph, Heading, SymbolId};
use shadowgraph_resolve::{EdgeKind, FileId};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Facts, Flags, Usage};

use super::mentions::words;
use super::{Subject, views};
use crate::Result;
use crate::api::BlindSpot;
use crate::view::View;

struct Hooks<'v, 'w> {
    view: &'v View<'w>,
    facts: FxHashMap<FileId, Facts>,
    library_bases: FxHashMap<SymbolId, Option<String>>,
}

pub(super) fn blind_spots(view: &View, subjects: &[Subject]) -> Result<Vec<BlindSpot>> {
    let mut hooks =
        Hooks { view, facts: FxHashMap::default(), library_bases: FxHashMap::default() };
    let mut spots = Vec::new();
    for subject in subjects {
        let (symbol, path) = (subject.version.symbol(), subject.version.table.path.as_str());
        let reason = match subject.id {
            _ if symbol.flags.contains(Flags::ENTRY) => Some("it is an entry point".to_owned()),
            Some(id) if symbol.name.kind == SymbolKind::Method && !view.is_test(id)? => {
                hooks.reason(subject, id)?
            }
            Some(id) if views::is_never_shown(view, subject, id)? => Some(views::REASON.to_owned()),
            _ => None,
        };
        let spot =
            |reason| subject.spot(&symbol.name.qualified, path, symbol.name_start.line, reason);
        spots.extend(reason.map(spot));
    }
    Ok(spots)
}

impl Hooks<'_, '_> {
    /// Why something outside may call the method, if it may.
    fn reason(&mut self, subject: &Subject, id: SymbolId) -> Result<Option<String>> {
        let (view, symbol, table) = (self.view, subject.version.symbol(), &subject.version.table);
        let is_special =
            |name| view.conventions(&table.path).is_some_and(|it| (it.is_special_method)(name));
        if is_special(symbol.name.simple()) && !subject.is_constructor(view)? {
            return Ok(Some("the language calls it without naming it".into()));
        }
        let bases = view.graph.hierarchy(id, Heading::Dependencies)?;
        if bases.is_empty()
            && (symbol.flags.contains(Flags::OVERRIDE) || self.fulfils_a_trait(id)?)
        {
            return Ok(Some("it overrides or implements a library's method".into()));
        }
        let class = SymbolId::new(id.file(), symbol.parent as usize);
        let has_class = table.symbols[class.index()].name.kind.is_type();
        if !has_class || symbol.flags.contains(Flags::PRIVATE) {
            return Ok(None);
        }
        // What a library's class calls is not known. A hook has no caller here, or hands on to it.
        let calls = view.graph.loose_calls_by(id)?;
        let hands_on = !subject.is_constructor(view)?
            && calls.iter().any(|call| words(&call.name).next_back() == Some(symbol.name.simple()));
        if !hands_on && self.has_caller(bases.iter().map(|(base, _)| *base).chain([id]))? {
            return Ok(None);
        }
        let base = self.library_base(class)?;
        Ok(base
            .map(|base| format!("its class inherits from a library's {base}, which may call it")))
    }

    /// Other than a test, which may call what only a library does otherwise.
    fn has_caller(&self, methods: impl Iterator<Item = SymbolId>) -> Result<bool> {
        for method in methods {
            for edge in self.view.graph.uses_of(method)? {
                if edge.exact && edge.source != method && !self.view.is_test(edge.source)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether it stands in a block that implements something for a type.
    fn fulfils_a_trait(&mut self, method: SymbolId) -> Result<bool> {
        let settings = self.view.settings(self.view.path_of(method.file())?)?;
        if !settings.is_some_and(|it| it.family.keeps_methods_in_blocks()) {
            return Ok(false);
        }
        let facts = self.facts(method.file())?;
        let binding = facts.symbols.get(method.index()).and_then(|symbol| symbol.binding);
        let block = binding.map(|binding| &facts[facts[binding].scope]);
        Ok(block.is_some_and(|block| block.owner.is_some() && !block.bases.is_empty()))
    }

    /// The name of a base, at any distance, to which no edge leads.
    fn library_base(&mut self, class: SymbolId) -> Result<Option<String>> {
        if let Some(known) = self.library_bases.get(&class) {
            return Ok(known.clone());
        }
        // Classes may extend one another in a circle.
        self.library_bases.insert(class, None);
        let mut edges = self.view.graph.uses_by(class)?;
        let inert =
            self.view.conventions(self.view.path_of(class.file())?).map(|it| it.inert_bases);
        let facts = self.facts(class.file())?;
        let unknown = facts.references.iter().filter(|base| {
            base.within.0 as usize == class.index()
                && matches!(base.usage, Usage::Extends | Usage::Implements)
                && edges.iter().all(|edge| edge.at != base.at)
        });
        let mut names = unknown.map(|base| facts.name(base.name));
        let mut found =
            names.find(|name| !inert.unwrap_or_default().contains(name)).map(str::to_owned);
        edges.retain(|edge| matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements));
        for edge in edges {
            if found.is_none() {
                found = self.library_base(edge.target)?;
            }
        }
        self.library_bases.insert(class, found.clone());
        Ok(found)
    }

    fn facts(&mut self, file: FileId) -> Result<&Facts> {
        if !self.facts.contains_key(&file) {
            self.facts.insert(file, Graph::decode_facts(&self.view.graph.encoded_facts(file)?)?);
        }
        Ok(&self.facts[&file])
    }
}
