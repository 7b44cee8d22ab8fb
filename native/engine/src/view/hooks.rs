//! Methods that a library, or the language itself, calls without any code here naming them.

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;
use shadowgraph_graph::{Graph, Heading, SymbolId};
use shadowgraph_resolve::{EdgeKind, FileId};
use shadowgraph_syntax::facts::{Facts, Flags, Usage};

use super::View;
use super::doubt::words;
use crate::Result;

/// Why a method is one. As text, it is a sentence about the method.
pub enum Hook {
    Special,
    Override,
    /// With the name of the library's class.
    Inherited(String),
}

pub struct Hooks<'v, 'w> {
    view: &'v View<'w>,
    facts: FxHashMap<FileId, Facts>,
    library_bases: FxHashMap<SymbolId, Option<String>>,
}

/// Who is known to call a method, or one that it overrides.
#[derive(PartialEq)]
enum Callers {
    Nobody,
    /// A test may call what only a library does otherwise.
    Tests,
    Product,
}

impl Display for Hook {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Special => write!(out, "the language calls it without naming it"),
            Self::Override => write!(out, "it overrides or implements a library's method"),
            Self::Inherited(base) => {
                write!(out, "its class inherits from a library's {base}, which may call it")
            }
        }
    }
}

impl<'v, 'w> Hooks<'v, 'w> {
    pub fn new(view: &'v View<'w>) -> Self {
        Self { view, facts: FxHashMap::default(), library_bases: FxHashMap::default() }
    }

    pub fn of(&mut self, method: SymbolId) -> Result<Option<Hook>> {
        let (view, table) = (self.view, self.view.table_of(method)?);
        let symbol = &table.symbols[method.index()];
        let is_constructor = view.is_constructor(&table, method.index())?;
        if self.is_special(method)? && !is_constructor {
            return Ok(Some(Hook::Special));
        }
        if (symbol.flags.contains(Flags::OVERRIDE) || self.fulfils_a_trait(method)?)
            && view.graph.hierarchy(method, Heading::Dependencies)?.is_empty()
        {
            return Ok(Some(Hook::Override));
        }
        if !table.owner_kind(method.index()).is_type() || symbol.flags.contains(Flags::PRIVATE) {
            return Ok(None);
        }
        // What a library's class calls is not known. A hook has no caller here, or hands on to it.
        if self.callers(method)? == Callers::Product
            && (is_constructor || !self.hands_on(method)?)
        {
            return Ok(None);
        }
        let class = SymbolId::new(method.file(), symbol.parent as usize);
        Ok(self.library_base(class)?.map(Hook::Inherited))
    }

    /// Wider than [`Self::of`]: whatever has an instance may run it, for all that is known.
    pub fn may_run_unnamed(&mut self, method: SymbolId) -> Result<bool> {
        Ok(self.is_special(method)?
            || self.callers(method)? == Callers::Nobody
            || self.hands_on(method)?
            || self.of(method)?.is_some())
    }

    fn is_special(&self, method: SymbolId) -> Result<bool> {
        let table = self.view.table_of(method)?;
        let name = table.symbols[method.index()].name.simple();
        Ok(self.view.conventions(&table.path).is_some_and(|it| (it.is_special_method)(name)))
    }

    /// Whether it calls a method of its own name that is not the workspace's.
    fn hands_on(&self, method: SymbolId) -> Result<bool> {
        let table = self.view.table_of(method)?;
        let name = table.symbols[method.index()].name.simple();
        let calls = self.view.graph.loose_calls_by(method)?;
        Ok(calls.iter().any(|call| words(&call.name).next_back() == Some(name)))
    }

    fn callers(&self, method: SymbolId) -> Result<Callers> {
        let (graph, mut callers) = (self.view.graph, Callers::Nobody);
        let bases = graph.hierarchy(method, Heading::Dependencies)?;
        for each in bases.into_iter().map(|(base, _)| base).chain([method]) {
            for link in graph.inbound(each)?.iter() {
                if link.exact && !link.is_relation() && link.other != each && link.other != method {
                    if !self.view.is_test(link.other)? {
                        return Ok(Callers::Product);
                    }
                    callers = Callers::Tests;
                }
            }
        }
        Ok(callers)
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
