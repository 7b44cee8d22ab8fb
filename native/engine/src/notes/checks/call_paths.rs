//! The ways by which code comes to call something.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::FileId;

use super::callee::Callee;
use super::dispatch::Dispatches;
use super::outgoing::{Call, Destination, Link, Made, Node, Outgoing, TypeUse, UnknownCall};
use super::scope::Scope;
use crate::Result;
use crate::api::CallStep;
use crate::view::View;
use crate::view::doubt::namesakes::Namesakes;
use crate::view::hooks::{Hook, Hooks};
use crate::view::interfaces::fits;
use crate::view::members::with_members;

/// Of one way. Were each listed in full, many offences with one long way would cost their product.
const MAX_STEPS: usize = 50;

/// The calls of every symbol that the starts can reach.
pub(super) struct CallPaths<'h> {
    pub calls: Vec<Call>,
    /// Those that it went through.
    pub nodes: FxHashSet<Node>,
    pub files: FxHashSet<FileId>,
    unknown: Vec<UnknownCall>,
    types: Vec<TypeUse>,
    dispatches: Dispatches,
    queued: FxHashSet<Node>,
    /// Those that are known to lead nowhere, and so are not gone through.
    harmless: &'h FxHashSet<Node>,
}

/// For each symbol that reaches the callee, a shortest way there.
pub(super) struct Signposts<'r>(FxHashMap<Node, Way<'r>>);

/// Many ways may share a long end, so this says what is needed of one without going along it.
#[derive(Clone, Copy)]
pub(super) struct Way<'r> {
    pub first: &'r Call,
    /// How many of its calls are written on a line, and the last of those.
    pub steps: usize,
    pub last_step: Option<&'r Call>,
    pub has_likely_link: bool,
}

impl<'h> CallPaths<'h> {
    /// It goes neither into the callee nor into the scope's exceptions.
    pub fn explore(
        outgoing: &mut Outgoing,
        starts: impl Iterator<Item = SymbolId>,
        scope: &Scope,
        direct: bool,
        harmless: &'h FxHashSet<Node>,
    ) -> Result<Self> {
        let (calls, nodes, files, unknown, types, dispatches, queued) = Default::default();
        let mut paths = Self { calls, nodes, files, unknown, types, dispatches, queued, harmless };
        let starts = starts.map(Node::run).filter(|start| paths.is_new(*start)).collect();
        paths.follow(outgoing, starts, scope, direct)?;
        Ok(paths)
    }

    /// Adds the calls of overrides that lead to the callee. It is due again once other calls are added.
    pub fn link_overrides(&mut self, outgoing: &Outgoing) -> Result<()> {
        let linked = self.dispatches.link(outgoing, &self.calls)?;
        self.calls.extend(linked);
        Ok(())
    }

    /// Takes each call with no known target for one of every method of its name, each new object
    /// for one whose hooks are run, and each type for one whose operators are, and goes on from there.
    /// A second guess on top of that would lead everywhere.
    pub fn guess(&mut self, outgoing: &mut Outgoing, scope: &Scope) -> Result<()> {
        let (view, unknown) = (outgoing.view, std::mem::take(&mut self.unknown));
        let namesakes = Namesakes::new(view, unknown.iter().map(|call| call.name.as_str()))?;
        let (mut pending, mut meant) = (VecDeque::new(), FxHashMap::default());
        for UnknownCall { from, line, name, is_read, declared } in &unknown {
            let key = (from.symbol.file(), name, is_read, declared);
            if let Entry::Vacant(slot) = meant.entry(key) {
                let path = view.path_of(from.symbol.file())?;
                let methods = slot.insert(Vec::new());
                for method in namesakes.meant_by(view, path, name, *is_read)? {
                    let is_meant = declared.map_or(Ok(true), |it| fits(view, method, it))?;
                    methods.extend(is_meant.then_some(method));
                }
            }
            for &method in meant[&key].iter().filter(|id| !outgoing.callee.symbols.contains(id)) {
                let to = Destination::Other(Node::run(method));
                let call = Call { from: *from, line: Some(*line), to, link: Link::Guess };
                self.add(view, call, scope, &mut pending)?;
            }
        }
        let made = self.calls.iter().filter_map(|call| match call.to {
            Destination::Other(to) if !to.is_read => Some((call.from, call.line?, to.symbol)),
            _ => None,
        });
        let made = Vec::from_iter(made.map(|it| (it, true)));
        let named = std::mem::take(&mut self.types).into_iter().map(|it| (it, false));
        let (mut hooks, mut unasked) = (Hooks::new(view), FxHashMap::default());
        for ((from, line, class), is_made) in made.into_iter().chain(named) {
            if let Entry::Vacant(entry) = unasked.entry((class, is_made)) {
                entry.insert(run_unasked(view, &mut hooks, class, is_made)?);
            }
            // To name a forbidden class is not to call it.
            let Callee { symbols, named, .. } = outgoing.callee;
            let counts = |id: &&SymbolId| is_made || !symbols.contains(id) || named.contains(id);
            for &method in unasked[&(class, is_made)].iter().filter(counts) {
                let to = outgoing.destination(from, Node::run(method))?;
                let call = Call { from, line: Some(line), to, link: Link::Guess };
                self.add(view, call, scope, &mut pending)?;
            }
        }
        self.follow(outgoing, pending, scope, false)
    }

    fn follow(
        &mut self,
        outgoing: &mut Outgoing,
        mut pending: VecDeque<Node>,
        scope: &Scope,
        direct: bool,
    ) -> Result<()> {
        while let Some(from) = pending.pop_front() {
            self.nodes.insert(from);
            self.files.insert(from.symbol.file());
            let Made { calls, dispatches, unknown, types } = outgoing.calls_by(from)?;
            self.unknown.extend(unknown);
            self.types.extend(types);
            for call in calls {
                // What a variable holds is as good as written where it is used.
                let goes_through = matches!(call.to, Destination::Other(to) if !to.is_read);
                if !direct || !goes_through || call.line.is_none() {
                    self.add(outgoing.view, call, scope, &mut pending)?;
                }
            }
            for dispatch in dispatches {
                let overrides = self.dispatches.add(outgoing.view, dispatch)?.into_iter();
                let goes_on = !direct || dispatch.line.is_none();
                for each in overrides.filter(|it| goes_on && !outgoing.callee.symbols.contains(it))
                {
                    self.queue(outgoing.view, Node::run(each), scope, &mut pending)?;
                }
            }
        }
        self.link_overrides(outgoing)
    }

    fn add(
        &mut self,
        view: &View,
        call: Call,
        scope: &Scope,
        pending: &mut VecDeque<Node>,
    ) -> Result<()> {
        if let Destination::Other(to) = call.to {
            self.queue(view, to, scope, pending)?;
        }
        self.calls.push(call);
        Ok(())
    }

    fn queue(
        &mut self,
        view: &View,
        node: Node,
        scope: &Scope,
        pending: &mut VecDeque<Node>,
    ) -> Result<()> {
        if self.is_new(node) && !scope.excepts(view.path_of(node.symbol.file())?) {
            pending.push_back(node);
        }
        Ok(())
    }

    fn is_new(&mut self, node: Node) -> bool {
        !self.harmless.contains(&node) && self.queued.insert(node)
    }

    pub fn signposts(&self, follows: impl Fn(&Call) -> bool) -> Signposts<'_> {
        let mut incoming: FxHashMap<Node, Vec<&Call>> = FxHashMap::default();
        let mut pending = VecDeque::new();
        for call in self.calls.iter().filter(|call| follows(call)) {
            match call.to {
                Destination::Callee(_) => pending.push_back(call),
                Destination::Other(to) => incoming.entry(to).or_default().push(call),
            }
        }
        let mut signposts = Signposts(FxHashMap::default());
        while let Some(call) = pending.pop_front() {
            if let Some(way) = signposts.way(call) {
                signposts.0.entry(call.from).or_insert(way);
            }
            pending.extend(incoming.remove(&call.from).unwrap_or_default());
        }
        signposts
    }
}

impl<'r> Signposts<'r> {
    pub fn leads_from(&self, symbol: SymbolId) -> bool {
        self.0.contains_key(&Node::run(symbol))
    }

    /// That from `first` to the callee. None if it does not lead there.
    pub fn way(&self, first: &'r Call) -> Option<Way<'r>> {
        let rest = match first.to {
            Destination::Other(next) => *self.0.get(&next)?,
            Destination::Callee(_) => {
                Way { first, steps: 0, last_step: None, has_likely_link: false }
            }
        };
        Some(Way {
            first,
            steps: rest.steps + usize::from(first.line.is_some()),
            last_step: rest.last_step.or(first.line.map(|_| first)),
            has_likely_link: rest.has_likely_link || first.link == Link::Likely,
        })
    }

    /// The middle of a very long way is one step, which says how many it stands for.
    pub fn steps(&self, view: &View, way: &Way<'r>) -> Result<Vec<CallStep>> {
        let calls = std::iter::successors(Some(way.first), |call| match call.to {
            Destination::Other(next) => Some(self.0.get(&next)?.first),
            Destination::Callee(_) => None,
        });
        let steps = calls.filter_map(|call| call.step(view).transpose()).take(MAX_STEPS);
        let mut steps = steps.collect::<Result<Vec<_>>>()?;
        if let ([.., middle, end], Some(last)) = (&mut steps[..], way.last_step)
            && way.steps > MAX_STEPS
            && let Some(last) = last.step(view)?
        {
            (middle.name, *end) = (format!("… {} calls", way.steps + 1 - MAX_STEPS), last);
        }
        Ok(steps)
    }
}

/// The methods of a class that the language or a library may call once it has an instance. Code that
/// does not make one is suspected only of those to which no edge would lead.
fn run_unasked(
    view: &View,
    hooks: &mut Hooks,
    class: SymbolId,
    is_made: bool,
) -> Result<Vec<SymbolId>> {
    let mut methods = Vec::new();
    if view.graph.kind_of(class)?.is_some_and(|kind| kind.is_type()) {
        for method in with_members(view, class)? {
            let table = view.table_of(method)?;
            let name = table.symbols[method.index()].name.simple();
            let is_hook = (is_made
                || view.conventions(&table.path).is_some_and(|it| (it.runs_without_edge)(name)))
                && matches!(
                    hooks.of(method)?,
                    Some(Hook::Special | Hook::Override | Hook::Inherited(_))
                );
            methods.extend(is_hook.then_some(method));
        }
    }
    Ok(methods)
}
