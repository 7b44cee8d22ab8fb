//! The calls that one symbol makes, as checks count them.

use rustc_hash::FxHashMap;
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_resolve::{EdgeKind, FileId, LooseCall};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, ExprId, Facts, ScopeKind};
use shadowgraph_syntax::text::{Position, SourceText};

use super::callee::Callee;
use super::dispatch::Dispatch;
use super::names::ends_with_name;
use crate::Result;
use crate::api::CallStep;
use crate::view::decoded::{DecodedFacts, import_behind};
use crate::view::doubt::aliases::Aliases;
use crate::view::interfaces::is_of_structural_interface;
use crate::view::members::with_members;
use crate::view::{Table, View};

/// How deep in a variable's value a function is sought.
const MAX_NESTING: u32 = 4;

/// A symbol that is run, or a variable that is only read. What made that one's value ran long ago,
/// so only the functions that it holds count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub symbol: SymbolId,
    pub is_read: bool,
}

pub(super) struct Call {
    pub from: Node,
    /// None for a symbol inside `from`, which counts as part of it.
    pub line: Option<u32>,
    pub to: Destination,
    pub link: Link,
}

pub(super) enum Destination {
    /// The callee, by the name that this call reaches.
    Callee(String),
    Other(Node),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Sure,
    Likely,
    /// To a function that is declared inside, and that nothing uses.
    Unused,
    /// To a library's function that is only called like the project's.
    Namesake,
    /// To a method that has the name of a call with no known target, or to a hook of a new object.
    Guess,
}

pub(super) struct UnknownCall {
    pub from: Node,
    pub line: u32,
    pub name: String,
    pub is_read: bool,
    /// The method of an interface that it names, if any class may fit that.
    pub declared: Option<SymbolId>,
}

/// A use of a type's name, at a line.
pub(super) type TypeUse = (Node, u32, SymbolId);

/// What one symbol calls.
#[derive(Default)]
pub(super) struct Made {
    pub calls: Vec<Call>,
    pub dispatches: Vec<Dispatch>,
    pub unknown: Vec<UnknownCall>,
    pub types: Vec<TypeUse>,
}

pub(super) struct Outgoing<'o, 'w> {
    pub view: &'o View<'w>,
    pub callee: &'o Callee,
    pub decoded: DecodedFacts,
    aliases: Aliases<'w>,
    files: FxHashMap<FileId, FxHashMap<SymbolId, Unlinked>>,
}

/// What a symbol uses without an edge.
#[derive(Default)]
struct Unlinked {
    loose: Vec<LooseCall>,
    aliased: Vec<(u32, SymbolId)>,
}

impl Node {
    pub fn run(symbol: SymbolId) -> Self {
        Self { symbol, is_read: false }
    }
}

impl Call {
    pub fn step(&self, view: &View) -> Result<Option<CallStep>> {
        let name = match &self.to {
            Destination::Callee(name) => name.clone(),
            Destination::Other(to) => view.table_of(to.symbol)?.label(to.symbol.index()).to_owned(),
        };
        let file = view.path_of(self.from.symbol.file())?.to_string();
        Ok(self.line.map(|line| CallStep { name, file, line }))
    }
}

impl<'o, 'w> Outgoing<'o, 'w> {
    pub fn new(view: &'o View<'w>, callee: &'o Callee) -> Self {
        let (decoded, aliases, files) = Default::default();
        Self { view, callee, decoded, aliases, files }
    }

    pub fn calls_by(&mut self, from: Node) -> Result<Made> {
        let (view, callee) = (self.view, self.callee);
        let table = view.table_of(from.symbol)?;
        let Some(settings) = view.settings(&table.path)? else { return Ok(Made::default()) };
        self.load(from.symbol.file())?;
        let none = Unlinked::default();
        let unlinked = self.files[&from.symbol.file()].get(&from.symbol).unwrap_or(&none);
        let runs = !from.is_read || self.holds_function(from.symbol)?;
        let edges = view.graph.uses_by(from.symbol)?;
        let Made { mut calls, dispatches, mut unknown, types } =
            self.along_edges(from, &table, &edges, runs)?;
        for &(line, target) in unlinked.aliased.iter().filter(|_| runs) {
            let to = self.destination(from, Node::run(target))?;
            calls.push(Call { from, line: Some(line), to, link: Link::Likely });
        }
        let is_callee =
            |call: &&LooseCall| (call.external || !call.is_handed_on) && callee.is(call, settings);
        let loose = Vec::from_iter(unlinked.loose.iter().filter(is_callee));
        // A call on what a library gave is listed as the library's, and again as one with no known target.
        let is_repeat = |call: &LooseCall| {
            !call.external && loose.iter().any(|it| it.external && it.at == call.at)
        };
        for call in loose.iter().filter(|call| !is_repeat(call) && (runs || call.is_handed_on)) {
            let link = match call.external {
                true if !callee.is_proven_by(call) => Link::Namesake,
                true if !call.is_handed_on || self.is_decorator(&table, from.symbol, call.at) => {
                    Link::Sure
                }
                _ => Link::Likely,
            };
            let to = Destination::Callee(call.name.trim_start_matches('.').to_owned());
            calls.push(Call { from, line: Some(call.at.line), to, link });
        }
        if runs {
            calls.extend(self.on_library_objects(from, &edges, &unlinked.loose)?);
            let is_unknown = |call: &&LooseCall| {
                !call.external
                    && !is_callee(call)
                    && !edges.iter().any(|it| it.exact && it.at == call.at)
            };
            unknown.extend(unlinked.loose.iter().filter(is_unknown).map(|call| UnknownCall {
                from,
                line: call.at.line,
                name: call.name.clone(),
                is_read: call.is_handed_on,
                declared: None,
            }));
        }
        calls.extend(self.parts(from, &table)?);
        Ok(Made { calls, dispatches, unknown, types })
    }

    fn load(&mut self, file: FileId) -> Result<()> {
        if self.files.contains_key(&file) {
            return Ok(());
        }
        let mut symbols: FxHashMap<SymbolId, Unlinked> = FxHashMap::default();
        for call in self.view.graph.loose_calls_in(file)? {
            symbols
                .entry(SymbolId::new(file, call.source.0 as usize))
                .or_default()
                .loose
                .push(call);
        }
        for each in self.aliases.uses_in(self.view, &self.decoded, file)? {
            symbols.entry(each.source).or_default().aliased.push((each.line, each.target));
        }
        self.files.insert(file, symbols);
        Ok(())
    }

    fn along_edges(&self, from: Node, table: &Table, edges: &[Use], runs: bool) -> Result<Made> {
        let (view, mut calls, mut dispatches) = (self.view, Vec::new(), Vec::new());
        let (mut unknown, mut types) = (Vec::new(), Vec::new());
        let Some(family) = view.settings(&table.path)?.map(|it| it.family) else {
            return Ok(Made::default());
        };
        for edge in edges {
            let is_reference = edge.kind == EdgeKind::References;
            let (link, is_read) = match as_call(view, edge)? {
                Some(_) if !runs && !is_reference => continue,
                Some(true) => (Link::Sure, false),
                // A decorator runs, though nothing is written as a call.
                Some(_) if edge.exact && self.is_decorator(table, from.symbol, edge.at) => {
                    (Link::Sure, false)
                }
                Some(_) => (Link::Likely, false),
                None if is_reference && view.graph.kind_of(edge.target)?.is_some_and(is_value) => {
                    (Link::Likely, true)
                }
                None if is_reference
                    && runs
                    && family.resolves_whole_calls()
                    && !family.is_jvm() =>
                {
                    types.push((from, edge.at.line, edge.target));
                    if !family.links_declarations() {
                        continue;
                    }
                    // Declaring a variable of a class runs its constructor.
                    for method in constructors_of(view, edge.target)? {
                        let to = self.destination(from, Node::run(method))?;
                        calls.push(Call { from, line: Some(edge.at.line), to, link: Link::Guess });
                    }
                    continue;
                }
                None => continue,
            };
            let line = Some(edge.at.line).filter(|&line| line > 0);
            let to = self.destination(from, Node { symbol: edge.target, is_read })?;
            calls.push(Call { from, line, to, link });
            if edge.dispatches && !is_read && !self.callee.symbols.contains(&edge.target) {
                dispatches.push(Dispatch { from, line, method: edge.target });
                if family.fits_without_edges() && is_of_structural_interface(view, edge.target)? {
                    let name = view.graph.symbol(edge.target)?.name.simple().to_owned();
                    let (line, declared) = (edge.at.line, Some(edge.target));
                    unknown.push(UnknownCall { from, line, name, is_read, declared });
                }
            }
        }
        Ok(Made { calls, dispatches, unknown, types })
    }

    /// Reading a constant of a class is no call of the class.
    pub fn destination(&self, from: Node, to: Node) -> Result<Destination> {
        let Callee { symbols, named, .. } = self.callee;
        let is_callee = if to.is_read { named } else { symbols }.contains(&to.symbol);
        Ok(match is_callee && !symbols.contains(&from.symbol) {
            true => Destination::Callee(
                self.view.table_of(to.symbol)?.label(to.symbol.index()).to_owned(),
            ),
            false => Destination::Other(to),
        })
    }

    /// The functions inside a function, and the fields of a class, which creating it fills.
    fn parts(&self, from: Node, table: &Table) -> Result<Vec<Call>> {
        let (own, mut calls) = (from.symbol.index(), Vec::new());
        let kind = table.symbols[own].name.kind;
        if !kind.is_callable() && !kind.is_type() {
            return Ok(calls);
        }
        for index in (own + 1..table.symbols.len())
            .take_while(|&it| table.symbols[it].parent as usize >= own)
        {
            let (symbol, part) = (SymbolId::new(from.symbol.file(), index), &table.symbols[index]);
            let is_child = part.parent as usize == own;
            let counts = match kind {
                _ if kind.is_type() => is_child && is_value(part.name.kind),
                _ => kind.is_callable() && (is_child || !table.owner_kind(index).is_callable()),
            };
            if counts {
                let is_unused = part.name.kind == SymbolKind::Function
                    && self.view.graph.inbound(symbol)?.is_empty();
                let link = if is_unused { Link::Unused } else { Link::Sure };
                calls.push(Call {
                    from,
                    line: None,
                    to: Destination::Other(Node::run(symbol)),
                    link,
                });
            }
        }
        Ok(calls)
    }

    /// With a whole library as the callee, so are the methods of a variable that it gave.
    fn on_library_objects(
        &self,
        from: Node,
        edges: &[Use],
        loose: &[LooseCall],
    ) -> Result<Vec<Call>> {
        let is_open = |call: &&LooseCall| {
            !call.is_handed_on && (!call.external || call.name.starts_with('.'))
        };
        if !self.callee.is_whole_library() || !loose.iter().any(|call| is_open(&call)) {
            return Ok(Vec::new());
        }
        let (facts, mut calls) = (self.decoded.of(self.view, from.symbol.file())?, Vec::new());

        let own = Vec::from_iter(
            facts.references.iter().filter(|it| it.within.0 as usize == from.symbol.index()),
        );
        for call in loose.iter().filter(is_open) {
            let member = own.iter().find(|it| it.at == call.at).map(|it| &facts[it.expr]);
            let Some(&Expr::Member { object, name }) = member else { continue };
            let mut is_given = self.is_given_by_library(&facts, object, MAX_NESTING);
            let receiver = own.iter().find(|it| it.expr == object).map(|it| it.at);
            for edge in edges.iter().filter(|edge| Some(edge.at) == receiver) {
                let facts = self.decoded.of(self.view, edge.target.file())?;
                let binding = facts.symbols.get(edge.target.index()).and_then(|it| it.binding);
                let value = binding.and_then(|binding| facts[binding].value);
                is_given |=
                    value.is_some_and(|it| self.is_given_by_library(&facts, it, MAX_NESTING));
            }
            let to = Destination::Callee(format!("{}.{}", self.callee.word(), facts.name(name)));
            calls.extend(is_given.then_some(Call {
                from,
                line: Some(call.at.line),
                to,
                link: Link::Likely,
            }));
        }
        Ok(calls)
    }

    fn is_given_by_library(&self, facts: &Facts, value: ExprId, depth: u32) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        let is_given = |value| self.is_given_by_library(facts, value, depth);
        match &facts[value] {
            Expr::Call { callee, .. } | Expr::New { class: callee, .. } => {
                let mut root = *callee;
                while let Expr::Member { object, .. } = facts[root] {
                    root = object;
                }
                let import = import_behind(facts, root);
                import
                    .is_some_and(|it| ends_with_name(facts.name(it.specifier), self.callee.word()))
            }
            Expr::Await(inner) => is_given(*inner),
            Expr::Member { object, name }
                if matches!(facts[*object], Expr::This(_) | Expr::Bound(_)) =>
            {
                facts
                    .bindings
                    .iter()
                    .filter(|it| it.name == *name)
                    .filter_map(|it| it.value)
                    .any(is_given)
            }
            _ => false,
        }
    }

    /// Whether the name is that of a decorator above the symbol, and not of an argument to one.
    fn is_decorator(&self, table: &Table, symbol: SymbolId, at: Position) -> bool {
        let symbol = &table.symbols[symbol.index()];
        let opens_line = |text: SourceText| {
            let before = String::from_iter(
                text.lines(at.line, at.line).chars().take(at.column.saturating_sub(1) as usize),
            );
            before.trim_start().starts_with('@') && !before.contains('(')
        };
        (symbol.start.line..symbol.name_start.line).contains(&at.line)
            && self.view.text(&table.path).is_ok_and(opens_line)
    }

    fn holds_function(&self, variable: SymbolId) -> Result<bool> {
        let facts = self.decoded.of(self.view, variable.file())?;
        let binding = facts.symbols.get(variable.index()).and_then(|symbol| symbol.binding);
        let value = binding.and_then(|binding| facts[binding].value);
        Ok(value.is_some_and(|value| has_function(&facts, value, MAX_NESTING)))
    }
}

/// Whether the use is surely a call, or None if it is not one at all. Handing a function on is
/// likely one.
pub(super) fn as_call(view: &View, edge: &Use) -> Result<Option<bool>> {
    Ok(match edge.kind {
        EdgeKind::Calls | EdgeKind::Instantiates => Some(edge.exact),
        EdgeKind::References => {
            view.graph.kind_of(edge.target)?.is_some_and(SymbolKind::is_callable).then_some(false)
        }
        _ => None,
    })
}

/// A variable, a constant or a field.
pub(super) fn is_value(kind: SymbolKind) -> bool {
    use SymbolKind::{Module, Namespace, Route, Test};
    !kind.is_callable() && !kind.is_type() && !matches!(kind, Module | Namespace | Route | Test)
}

fn constructors_of(view: &View, class: SymbolId) -> Result<Vec<SymbolId>> {
    let mut found = Vec::new();
    if view.graph.kind_of(class)?.is_some_and(SymbolKind::is_type) {
        for member in with_members(view, class)? {
            found.extend(
                view.is_constructor(&*view.table_of(member)?, member.index())?.then_some(member),
            );
        }
    }
    Ok(found)
}

fn has_function(facts: &Facts, value: ExprId, depth: u32) -> bool {
    let Some(depth) = depth.checked_sub(1) else { return false };
    match &facts[value] {
        Expr::Scope(scope) => facts[*scope].kind == ScopeKind::Function,
        Expr::Keyword { value, .. } => has_function(facts, *value, depth),
        Expr::Call { arguments: parts, .. }
        | Expr::New { arguments: parts, .. }
        | Expr::Builtin { arguments: parts, .. }
        | Expr::Union(parts)
        | Expr::Tuple(parts) => parts.iter().any(|&part| has_function(facts, part, depth)),
        _ => false,
    }
}
