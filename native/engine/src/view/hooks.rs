//! Functions that a library, or the language itself, calls without any code here naming them.

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;
use shadowgraph_graph::{Graph, Heading, SymbolId, WrittenBase};
use shadowgraph_resolve::{EdgeKind, FileId};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Facts, Flags};

use super::doubt::words;
use super::{Table, View};
use crate::Result;

/// Why a function is one. As text, it is a sentence about the function.
pub enum Hook {
    Special,
    Override,
    /// With the name of the library's class.
    Inherited(String),
    Container,
    Handed,
    Decorated,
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
            Self::Container => {
                write!(out, "no code creates its class, so a container may, and call it")
            }
            Self::Handed => write!(out, "its object is handed to other code, which may call it"),
            Self::Decorated => write!(out, "a decorator or an annotation may register it"),
        }
    }
}

impl View<'_> {
    /// Whether code can run the function without a word that tells it from its namesakes.
    pub fn runs_unspelt(&self, table: &Table, index: usize) -> bool {
        let name = &table.symbols[index].name;
        name.kind.is_callable()
            && self.conventions(&table.path).is_some_and(|it| (it.runs_unspelt)(name.simple()))
    }
}

impl<'v, 'w> Hooks<'v, 'w> {
    pub fn new(view: &'v View<'w>) -> Self {
        Self { view, facts: FxHashMap::default(), library_bases: FxHashMap::default() }
    }

    pub fn of(&mut self, id: SymbolId) -> Result<Option<Hook>> {
        let table = self.view.table_of(id)?;
        let symbol = &table.symbols[id.index()];
        if symbol.name.kind == SymbolKind::Method
            && let Some(hook) = self.of_method(&table, id)?
        {
            return Ok(Some(hook));
        }
        if symbol.name.kind == SymbolKind::Function
            && self.view.runs_unspelt(&table, id.index())
            && self.is_special(id)?
        {
            return Ok(Some(Hook::Special));
        }
        let is_decorated = symbol.name.kind.is_callable()
            && symbol.start.line < symbol.name_start.line
            && !symbol.is_accessor()
            && !symbol.flags.contains(Flags::SIGNATURE)
            && self.callers(id)? == Callers::Nobody
            && self.facts(id.file())?.references.iter().any(|it| {
                it.within.0 as usize == id.index() && it.at.line < symbol.name_start.line
            });
        Ok(is_decorated.then_some(Hook::Decorated))
    }

    fn of_method(&mut self, table: &Table, method: SymbolId) -> Result<Option<Hook>> {
        let (view, symbol) = (self.view, &table.symbols[method.index()]);
        let is_constructor = view.is_constructor(table, method.index())?;
        if self.is_special(method)? && !is_constructor {
            return Ok(Some(Hook::Special));
        }
        if (symbol.flags.contains(Flags::OVERRIDE) || self.fulfils_a_trait(method)?)
            && view.graph.hierarchy(method, Heading::Dependencies)?.is_empty()
        {
            return Ok(Some(Hook::Override));
        }
        let (holder, callers) = (table.owner_kind(method.index()), self.callers(method)?);
        // What a library's class calls is not known. A hook has no caller here, or hands on to it.
        if symbol.flags.contains(Flags::PRIVATE)
            || callers == Callers::Product && (is_constructor || !self.hands_on(method)?)
        {
            return Ok(None);
        }
        let class = SymbolId::new(method.file(), symbol.parent as usize);
        Ok(match holder {
            SymbolKind::Const | SymbolKind::Var if callers == Callers::Nobody => {
                (!view.graph.inbound(class)?.is_empty()).then_some(Hook::Handed)
            }
            _ if !holder.is_type() => None,
            _ if let Some(base) = self.library_base(class)? => Some(Hook::Inherited(base)),
            _ if callers != Callers::Nobody || symbol.flags.contains(Flags::STATIC) => None,
            _ => self.is_made_by_container(class)?.then_some(Hook::Container),
        })
    }

    /// Whether that is usual in its language, and the product does not make the class itself.
    pub fn is_made_by_container(&self, class: SymbolId) -> Result<bool> {
        let settings = self.view.settings(self.view.path_of(class.file())?)?;
        // A container can search a namespace, but must be handed the classes of a module.
        let is_named = !self.view.graph.inbound(class)?.is_empty();
        Ok(settings
            .is_some_and(|it| it.family.has_containers() && (it.open_namespaces || is_named))
            && self.view.graph.kind_of(class)? == Some(SymbolKind::Class)
            && !self.is_made_by_product(class)?)
    }

    fn is_made_by_product(&self, class: SymbolId) -> Result<bool> {
        for link in self.view.graph.inbound(class)?.iter() {
            let makes = matches!(link.kind, EdgeKind::Instantiates | EdgeKind::Extends);
            if makes && !self.view.is_test(link.other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Wider than [`Self::of`]: whatever has an instance may run it, for all that is known.
    pub fn may_run_unnamed(&mut self, method: SymbolId) -> Result<bool> {
        let symbol = &self.view.table_of(method)?.symbols[method.index()];
        // The reads of its name account for a getter.
        let is_read = || -> Result<bool> {
            let name = symbol.name.simple();
            Ok(symbol.is_accessor() && !self.view.graph.unresolved_uses(name, true)?.is_empty())
        };
        Ok(self.is_special(method)?
            || self.callers(method)? == Callers::Nobody && !is_read()?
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
            for link in graph.written_inbound(each)? {
                if link.kind != EdgeKind::Imports && link.other != each && link.other != method {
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
        let is_unknown = |base: &WrittenBase| {
            edges.iter().all(|edge| Some(edge.at) != base.at)
                && !inert.unwrap_or_default().contains(&base.name.as_str())
        };
        let bases = self.view.graph.written_bases(class)?;
        let mut found = bases.into_iter().find(is_unknown).map(|base| base.name);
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
