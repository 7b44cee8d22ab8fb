//! The ways by which code comes to call something.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Heading, SymbolId, Use};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{EdgeKind, FileId, LooseCall};
use shadowgraph_syntax::Settings;

use super::names::{ends_with_name, symbols_meant};
use super::scope::Scope;
use crate::Result;
use crate::api::CallStep;
use crate::view::View;
use crate::view::members::with_members;
use crate::view::target::syntax::dotted;

/// What a check names: symbols of the project, a library's function, or both.
pub(super) struct Callee {
    name: String,
    symbols: FxHashSet<SymbolId>,
    /// The qualified names of those, less their members.
    pub means: BTreeSet<String>,
}

pub(super) struct Call {
    pub from: SymbolId,
    /// None for a function inside `from`, which counts as part of it.
    pub line: Option<u32>,
    pub to: Destination,
    pub exact: bool,
}

pub(super) enum Destination {
    /// The callee, by the name that this call reaches.
    Callee(String),
    Other(SymbolId),
}

/// The calls of every symbol that the starts can reach.
pub(super) struct CallPaths {
    pub calls: Vec<Call>,
    /// Those that it went through.
    pub symbols: FxHashSet<SymbolId>,
    pub files: FxHashSet<FileId>,
}

/// For each symbol that reaches the callee, its first call on a shortest way there.
pub(super) struct Signposts<'r>(FxHashMap<SymbolId, &'r Call>);

impl Callee {
    pub fn new(view: &View, name: &str) -> Result<Self> {
        let (mut symbols, mut means) = (FxHashSet::default(), BTreeSet::new());
        for id in symbols_meant(view, name)? {
            let table = view.table_of(id)?;
            if table.label(id.index()) == name || as_builtin(view, &table.path, name)?.is_none() {
                means.insert(table.label(id.index()).to_owned());
                symbols.extend(with_members(view, id)?);
            }
        }
        Ok(Self { name: dotted(name), symbols, means })
    }

    /// `subprocess.*` is everything in that library, and a library's class includes its methods.
    fn is(&self, call: &LooseCall, builtin: Option<&Settings>) -> bool {
        // What is only handed on may as well be a constant or an exception.
        let is_in = |owner: &str| {
            let mut dots = call.name.match_indices('.').filter(|_| !call.is_handed_on);
            dots.any(|(dot, _)| ends_with_name(&call.name[..dot], owner))
        };
        match (self.name.strip_suffix(".*"), builtin) {
            (Some(owner), _) => is_in(owner),
            (_, Some(settings)) => match call.name.split_once('.') {
                Some((owner, name)) => {
                    name == self.name && settings.global_objects.iter().any(|each| each == owner)
                }
                None => call.external && call.name == self.name,
            },
            _ => {
                // A macro is recorded without its `!`.
                let names = [&self.name, self.name.trim_end_matches('!')];
                names.iter().any(|name| ends_with_name(&call.name, name))
                    || self.symbols.is_empty() && is_in(&self.name)
            }
        }
    }
}

/// Where namespaces are opened, code writes `File.Delete` for `System.IO.File.Delete`.
fn is_short_for(call: &LooseCall, name: &str) -> bool {
    match (call.name.rsplit_once('.'), name.strip_suffix(".*")) {
        (Some((class, _)), Some(owner)) => ends_with_name(owner, class),
        (Some(_), None) => ends_with_name(name, &call.name),
        (None, _) => false,
    }
}

impl CallPaths {
    /// It goes neither into the callee nor into the scope's exceptions.
    pub fn explore(
        view: &View,
        starts: impl Iterator<Item = SymbolId>,
        callee: &Callee,
        scope: &Scope,
        direct: bool,
    ) -> Result<Self> {
        let mut seen = FxHashSet::default();
        let mut pending: VecDeque<SymbolId> = starts.filter(|start| seen.insert(*start)).collect();
        let (mut calls, mut files) = (Vec::new(), FxHashSet::default());
        while let Some(from) = pending.pop_front() {
            files.insert(from.file());
            for call in calls_by(view, from, callee)? {
                if let Destination::Other(to) = call.to {
                    if direct {
                        continue;
                    }
                    if seen.insert(to) && !scope.excepts(view.path_of(to.file())?) {
                        pending.push_back(to);
                    }
                }
                calls.push(call);
            }
        }
        Ok(Self { calls, symbols: seen, files })
    }

    pub fn signposts(&self, follows: impl Fn(&Call) -> bool) -> Signposts<'_> {
        let mut incoming: FxHashMap<SymbolId, Vec<&Call>> = FxHashMap::default();
        let mut pending = VecDeque::new();
        for call in self.calls.iter().filter(|call| follows(call)) {
            match call.to {
                Destination::Callee(_) => pending.push_back(call),
                Destination::Other(to) => incoming.entry(to).or_default().push(call),
            }
        }
        let mut signposts = FxHashMap::default();
        while let Some(call) = pending.pop_front() {
            signposts.entry(call.from).or_insert(call);
            pending.extend(incoming.remove(&call.from).unwrap_or_default());
        }
        Signposts(signposts)
    }
}

impl<'r> Signposts<'r> {
    pub fn leads_from(&self, symbol: SymbolId) -> bool {
        self.0.contains_key(&symbol)
    }

    /// The calls from `first` to the callee. None if it does not lead there.
    pub fn way(&self, first: &'r Call) -> Option<Vec<&'r Call>> {
        let mut way = vec![first];
        while let Destination::Other(next) = way.last()?.to {
            way.push(self.0.get(&next)?);
        }
        Some(way)
    }
}

impl Call {
    pub fn step(&self, view: &View) -> Result<Option<CallStep>> {
        let name = match &self.to {
            Destination::Callee(name) => name.clone(),
            Destination::Other(id) => view.table_of(*id)?.label(id.index()).to_owned(),
        };
        let file = view.path_of(self.from.file())?.to_string();
        Ok(self.line.map(|line| CallStep { name, file, line }))
    }
}

/// Whether the use is surely a call, or None if it is not one at all. Handing a function on is
/// likely one.
pub(super) fn as_call(view: &View, edge: &Use) -> Result<Option<bool>> {
    Ok(match edge.kind {
        EdgeKind::Calls | EdgeKind::Instantiates => Some(edge.exact),
        EdgeKind::References => {
            let kind = view.table_of(edge.target)?.symbols[edge.target.index()].name.kind;
            kind.is_callable().then_some(false)
        }
        _ => None,
    })
}

/// The settings of the file's language, if the name is one of its built-in functions.
fn as_builtin<'w>(view: &View<'w>, path: &RepoPath, name: &str) -> Result<Option<&'w Settings>> {
    Ok(view
        .settings(path)?
        .filter(|settings| settings.builtins.iter().any(|builtin| builtin == name)))
}

fn calls_by(view: &View, from: SymbolId, callee: &Callee) -> Result<Vec<Call>> {
    let table = view.table_of(from)?;
    let destination = |to: SymbolId| -> Result<Destination> {
        Ok(match callee.symbols.contains(&to) && !callee.symbols.contains(&from) {
            true => Destination::Callee(view.table_of(to)?.label(to.index()).to_owned()),
            false => Destination::Other(to),
        })
    };
    let mut calls = Vec::new();
    for edge in view.graph.uses_by(from)? {
        let Some(exact) = as_call(view, &edge)? else { continue };
        let line = Some(edge.at.line).filter(|&line| line > 0);
        calls.push(Call { from, line, to: destination(edge.target)?, exact });
        if edge.dispatches && !callee.symbols.contains(&edge.target) {
            for (to, _) in view.graph.hierarchy(edge.target, Heading::Dependents)? {
                // A test's double is not what production code calls.
                if view.is_test(from)? || !view.is_test(to)? {
                    calls.push(Call { from, line, to: destination(to)?, exact: false });
                }
            }
        }
    }
    let builtin = as_builtin(view, &table.path, &callee.name)?;
    let opens_namespaces = view.settings(&table.path)?.is_some_and(|it| it.open_namespaces);
    let is_callee = |call: &LooseCall| {
        callee.is(call, builtin) || opens_namespaces && is_short_for(call, &callee.name)
    };
    let loose: Vec<_> = view.graph.loose_calls_by(from)?.into_iter().filter(is_callee).collect();
    // A call on what a library gave is listed as the library's, and again as one with no known target.
    let is_repeat = |call: &LooseCall| {
        !call.external && loose.iter().any(|other| other.external && other.line == call.line)
    };
    for call in loose.iter().filter(|call| !is_repeat(call)) {
        let to = Destination::Callee(call.name.trim_start_matches('.').to_owned());
        calls.push(Call {
            from,
            line: Some(call.line),
            to,
            exact: call.external && !call.is_handed_on,
        });
    }
    if table.symbols[from.index()].name.kind.is_callable() {
        let parent = |index: &usize| table.symbols[*index].parent as usize;
        let inside =
            (from.index() + 1..table.symbols.len()).take_while(|each| parent(each) >= from.index());
        calls.extend(inside.map(|index| Call {
            from,
            line: None,
            to: Destination::Other(SymbolId::new(from.file(), index)),
            exact: true,
        }));
    }
    Ok(calls)
}
