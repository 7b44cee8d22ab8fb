//! The ways by which code comes to call something.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::FileId;

use super::dispatch::Dispatches;
use super::outgoing::{Call, Destination, Link, Made, Node, Outgoing, UnknownCall};
use super::scope::Scope;
use crate::Result;
use crate::api::CallStep;
use crate::view::View;
use crate::view::doubt::namesakes::Namesakes;
use crate::view::hooks::{Hook, Hooks};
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
        let (calls, nodes, files, unknown, dispatches, queued) = Default::default();
        let mut paths = Self { calls, nodes, files, unknown, dispatches, queued, harmless };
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

    /// Takes each call with no known target for one of every method of its name, and each new object
    /// for one whose hooks are run, and goes on from there. A second guess on top of that would lead everywhere.
    pub fn guess(&mut self, outgoing: &mut Outgoing, scope: &Scope) -> Result<()> {
        let (view, unknown) = (outgoing.view, std::mem::take(&mut self.unknown));
        let namesakes = Namesakes::new(view, unknown.iter().map(|call| call.name.as_str()))?;
        let (mut pending, mut meant) = (VecDeque::new(), FxHashMap::default());
        for UnknownCall { from, line, name, is_read } in &unknown {
            let key = (from.symbol.file(), name, is_read);
            if let Entry::Vacant(slot) = meant.entry(key) {
                let path = view.path_of(from.symbol.file())?;
                slot.insert(namesakes.meant_by(view, path, name, *is_read)?);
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
        let (made, mut hooks, mut unasked) =
            (Vec::from_iter(made), Hooks::new(view), FxHashMap::default());
        for (from, line, class) in made {
            if let Entry::Vacant(entry) = unasked.entry(class) {
                entry.insert(run_unasked(view, &mut hooks, class)?);
            }
            for &method in &unasked[&class] {
                let to = outgoing.destination(from, Node::run(method))?;
                self.add(
                    view,
                    Call { from, line: Some(line), to, link: Link::Guess },
                    scope,
                    &mut pending,
                )?;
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
            let Made { calls, dispatches, unknown } = outgoing.calls_by(from)?;
            self.unknown.extend(unknown);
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

/// The methods of a class that the language or a library may call once it has an instance.
fn run_unasked(view: &View, hooks: &mut Hooks, class: SymbolId) -> Result<Vec<SymbolId>> {
    let mut methods = Vec::new();
    if view.graph.kind_of(class)?.is_some_and(|kind| kind.is_type()) {
        for method in with_members(view, class)? {
            let is_hook = matches!(
                hooks.of(method)?,
                Some(Hook::Special | Hook::Override | Hook::Inherited(_))
            );
            methods.extend(is_hook.then_some(method));
        }
    }
    Ok(methods)
}
