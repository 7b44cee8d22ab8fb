//! The ways in which running one thing may run another.

use rustc_hash::FxHashMap;
use shadowgraph_graph::{Heading, Link, SymbolId, TOP_LEVEL};
use shadowgraph_languages::unread::is_configuration;
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{Symbol, SymbolKind};

use super::Guess;
use super::loading::Loading;
use super::network::Node;
use super::registered::Registered;
use crate::Result;
use crate::view::hooks::Hooks;
use crate::view::interfaces::fitted_by;
use crate::view::members::{holder_of, methods_inside};
use crate::view::suites::{is_runnable, tests_set_up_by, tests_within};
use crate::view::{Table, View};

pub(super) struct Way {
    pub from: Node,
    /// A class, without an instance of which this way cannot be taken.
    pub needs: Option<SymbolId>,
    pub guess: Option<Guess>,
}

pub(super) struct Ways<'v, 'w> {
    view: &'v View<'w>,
    hooks: Hooks<'v, 'w>,
    /// By family and name, the symbol that stands for all of that name.
    namesakes: FxHashMap<(Option<&'static str>, String), SymbolId>,
    ever_present: FxHashMap<SymbolId, bool>,
    pub registered: Registered<'v, 'w>,
    loading: Loading<'v, 'w>,
}

impl Way {
    pub fn sure(from: SymbolId) -> Self {
        Self { from: Node::Symbol(from), needs: None, guess: None }
    }

    pub fn guessed(from: SymbolId, guess: Guess) -> Self {
        Self { guess: Some(guess), ..Self::sure(from) }
    }

    pub fn by_any_request(guess: Guess) -> Self {
        Self { from: Node::AnyRequest, needs: None, guess: Some(guess) }
    }
}

impl<'v, 'w> Ways<'v, 'w> {
    pub fn new(view: &'v View<'w>, ends: &[SymbolId]) -> Self {
        Self {
            view,
            hooks: Hooks::new(view),
            namesakes: FxHashMap::default(),
            ever_present: FxHashMap::default(),
            registered: Registered::new(view),
            loading: Loading::new(view, ends),
        }
    }

    pub fn leading_to(&mut self, node: Node) -> Result<Vec<Way>> {
        let graph = self.view.graph;
        Ok(match node {
            Node::Symbol(id) => self.of_symbol(id)?,
            Node::Dispatch(base) => {
                let uses = graph.written_inbound(base)?;
                uses.filter(|link| link.dispatches).map(|it| Way::sure(it.other)).collect()
            }
            Node::Namesake(symbol) => self.of_name(symbol, false)?,
            Node::NamesakeRead(symbol) => self.of_name(symbol, true)?,
            Node::StrayRequest => {
                let strays = graph.stray_requests(true)?.into_iter();
                let way =
                    |(caller, line)| Way::guessed(caller, Guess::StrayRequest { caller, line });
                self.in_tests(strays.map(way))?
            }
            Node::Registry(id) => self.registered.ways_to_registry(id)?,
            Node::Loaded(file) => self.loading.ways_to(file)?,
            Node::AnyRequest => self.in_tests(graph.requesters()?.into_iter().map(Way::sure))?,
        })
    }

    /// What the product asks for without saying where is most likely on another server.
    fn in_tests(&self, requests: impl Iterator<Item = Way>) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for way in requests {
            if let Node::Symbol(sender) = way.from
                && self.view.is_test(sender)?
            {
                ways.push(way);
            }
        }
        Ok(ways)
    }

    fn of_symbol(&mut self, id: SymbolId) -> Result<Vec<Way>> {
        let view = self.view;
        let table = view.table_of(id)?;
        let symbol = &table.symbols[id.index()];
        let mut users = Vec::from_iter(view.graph.runner_of(id)?);
        for link in view.graph.inbound(id)?.iter().filter(|link| link.other != id) {
            users.extend(self.leads_into(symbol, link)?.then_some(link.other));
        }
        let mut ways = Vec::from_iter(users.iter().copied().map(Way::sure));
        ways.extend(self.loading.way_to(&table, id, users.is_empty()));
        if view.is_test_in(&table, id.index()) {
            ways.extend(tests_set_up_by(view, id)?.into_iter().map(Way::sure));
            let inside = tests_within(view, id)?.into_iter();
            ways.extend(inside.map(|test| Way::guessed(test, Guess::Surrounding(id))));
            if is_runnable(view, id)? && !id.is_top_level() {
                return Ok(ways);
            }
            // A file without tests that can be told apart is run as a whole.
            let top = SymbolId::new(id.file(), TOP_LEVEL);
            if users.is_empty() && id != top && is_runnable(view, top)? {
                ways.push(Way::guessed(top, Guess::Unnamed(id)));
            }
        }
        self.registered.add_ways(&table, id, &users, &mut ways)?;
        match symbol.name.kind {
            SymbolKind::Route => {
                ways.push(Way { from: Node::StrayRequest, needs: None, guess: None });
            }
            SymbolKind::Function if table.owner_kind(id.index()) == SymbolKind::Module => {
                ways.push(self.by_name(&table, id, None));
            }
            SymbolKind::Method => self.add_ways_to_method(&table, id, &mut ways)?,
            // A container may have made the instance on which a method runs.
            SymbolKind::Class if !view.is_test(id)? && self.hooks.is_made_by_container(id)? => {
                let methods = methods_inside(view, id)?.into_iter();
                ways.extend(methods.map(|method| Way::guessed(method, Guess::Instance(id))));
            }
            _ => {}
        }
        Ok(ways)
    }

    /// Importing runs nothing, nor does overriding, and the product's links to a route are not
    /// followed unless a client does so.
    fn leads_into(&self, symbol: &Symbol, link: &Link) -> Result<bool> {
        Ok(match link.kind {
            EdgeKind::Imports => false,
            _ if link.is_relation() => {
                !symbol.name.kind.is_callable() || symbol.flags.contains(Flags::SIGNATURE)
            }
            EdgeKind::References if symbol.name.kind == SymbolKind::Route => {
                let path = self.view.path_of(link.other.file())?;
                self.view.is_test(link.other)? && !is_configuration(path.as_str())
            }
            _ => true,
        })
    }

    fn add_ways_to_method(
        &mut self,
        table: &Table,
        id: SymbolId,
        ways: &mut Vec<Way>,
    ) -> Result<()> {
        let view = self.view;
        let holder = holder_of(view, id)?;
        let needs = match holder {
            Some(class) if !self.is_ever_present(class)? => Some(class),
            _ => None,
        };
        // Where types are declared, a container often makes the instance that an interface stands for.
        let is_injected = view.settings(&table.path)?.is_some_and(|it| it.family.declares_types());
        for (base, _) in view.graph.hierarchy(id, Heading::Dependencies)? {
            let is_interface =
                view.table_of(base)?.owner_kind(base.index()) == SymbolKind::Interface;
            let needs = needs.filter(|_| !is_injected && !is_interface);
            ways.push(Way { from: Node::Dispatch(base), needs, guess: None });
        }
        for declared in fitted_by(view, id)? {
            ways.push(Way {
                from: Node::Dispatch(declared),
                needs,
                guess: Some(Guess::Unnamed(id)),
            });
        }
        ways.push(self.by_name(table, id, needs));
        if let Some(holder) = holder
            && self.hooks.may_run_unnamed(id)?
        {
            ways.push(Way::guessed(holder, Guess::Unnamed(id)));
            // A filter, a validator or the like. A constructor runs for those who use its instance.
            if self.hooks.is_made_by_container(holder)?
                && !view.is_test(id)?
                && !view.is_constructor(table, id.index())?
            {
                ways.push(Way::by_any_request(Guess::Setting(id)));
            }
        }
        Ok(())
    }

    fn by_name(&mut self, table: &Table, id: SymbolId, needs: Option<SymbolId>) -> Way {
        let symbol = &table.symbols[id.index()];
        let key = (self.view.family(&table.path), symbol.name.simple().to_owned());
        let first = *self.namesakes.entry(key).or_insert(id);
        let from =
            if symbol.is_accessor() { Node::NamesakeRead(first) } else { Node::Namesake(first) };
        Way { from, needs, guess: None }
    }

    fn of_name(&self, symbol: SymbolId, with_reads: bool) -> Result<Vec<Way>> {
        let (view, table) = (self.view, self.view.table_of(symbol)?);
        let name = table.symbols[symbol.index()].name.simple();
        let mut ways = Vec::new();
        for (caller, line) in view.graph.unresolved_uses(name, with_reads)? {
            if view.family(view.path_of(caller.file())?) == view.family(&table.path) {
                ways.push(Way::guessed(caller, Guess::Namesake { caller, line, symbol }));
            }
        }
        Ok(ways)
    }

    /// Whether any test may meet an instance: the product registers the class when it is loaded, or
    /// nothing names it, so that something must find it in another way.
    fn is_ever_present(&mut self, class: SymbolId) -> Result<bool> {
        if let Some(&known) = self.ever_present.get(&class) {
            return Ok(known);
        }
        // Classes may extend one another in a circle.
        self.ever_present.insert(class, false);
        let view = self.view;
        let (mut is_used, mut is_registered) = (view.is_test(class)?, false);
        for link in view.graph.inbound(class)?.iter().filter(|it| it.kind != EdgeKind::Imports) {
            is_used |= holder_of(view, link.other)? != Some(class);
            is_registered = is_registered
                || link.other.is_top_level() && !view.is_test(link.other)?
                || link.kind == EdgeKind::Extends && self.is_ever_present(link.other)?;
        }
        self.ever_present.insert(class, is_registered || !is_used);
        Ok(is_registered || !is_used)
    }
}
