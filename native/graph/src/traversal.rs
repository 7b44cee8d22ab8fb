//! Breadth-first walks along edges, through interfaces and overrides.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_resolve::{EdgeKind, FileId};
use shadowgraph_syntax::SymbolKind;

use crate::links::{Link, Links};
use crate::{Error, Graph, Result, SymbolId, Use};

/// More than all the symbols of three million lines of code.
const MAX_REACHED: usize = 500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Dependents,
    Dependencies,
}

pub struct Walk<'w> {
    pub heading: Heading,
    pub depth: u32,
    /// The walk ends once it has reached this many symbols.
    pub limit: usize,
    pub follow_likely: bool,
    /// Imports count only for a start that is a whole file.
    pub follow_imports: bool,
    /// Other symbols are neither listed nor passed through.
    pub admits: &'w dyn Fn(SymbolId) -> bool,
    pub is_generated: &'w dyn Fn(FileId) -> bool,
}

impl Walk<'_> {
    /// One that follows every edge but imports.
    pub fn new(heading: Heading, depth: u32) -> Self {
        let (admits, is_generated) = (&|_| true, &|_| false);
        Self {
            heading,
            depth,
            limit: MAX_REACHED,
            follow_likely: true,
            follow_imports: false,
            admits,
            is_generated,
        }
    }

    /// Lists leave out a generated client, and would end just before the code that uses it.
    fn is_into_client(&self, step: &Step, from_client: bool) -> bool {
        self.heading == Heading::Dependents
            && (from_client || step.kind == EdgeKind::Requests)
            && (self.is_generated)(step.to.file())
    }
}

/// A symbol from which a walk goes on.
struct Front {
    symbol: SymbolId,
    exact: bool,
    distance: u32,
    /// It is part of a generated client.
    is_client: bool,
}

#[derive(Debug, Clone)]
pub struct Reached {
    pub symbol: SymbolId,
    pub depth: u32,
    /// The depth that counts against the walk's. A generated client and its insides do not.
    pub distance: u32,
    /// Whether every edge on the way is.
    pub exact: bool,
    pub from: SymbolId,
    pub step: Step,
}

/// One edge, as seen from one of its ends.
#[derive(Debug, Clone)]
pub struct Step {
    pub to: SymbolId,
    pub kind: EdgeKind,
    pub exact: bool,
    /// The symbol in which the use stands, and where.
    pub site: (SymbolId, Spot),
    /// The method that the call names, if it is dispatched to another.
    pub through: Option<SymbolId>,
}

/// [`Graph::line_of`] gives its line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    /// 0 for a relation, which no token spells out.
    Line(u32),
    /// The position among the symbol's uses.
    Use(u32),
}

impl Step {
    /// One that no token spells out. It is shown at the name of `site`.
    pub fn unwritten(site: SymbolId, to: SymbolId, kind: EdgeKind, exact: bool) -> Self {
        Self { to, kind, exact, site: (site, Spot::Line(0)), through: None }
    }
}

impl Graph {
    /// None for a relation.
    pub fn line_of(&self, step: &Step) -> Result<Option<u32>> {
        match step.site {
            (_, Spot::Line(line)) => Ok(Some(line).filter(|&line| line > 0)),
            (source, Spot::Use(position)) => self.line_of_use(source, position),
        }
    }

    /// Every symbol within reach of `starts`, once, by a shortest way and an exact one if there is.
    /// `seeds` are further symbols to count as reached already. `rank` orders files, so that which
    /// of two equal ways is shown does not depend on their ids. `more` gives steps that are no edges.
    pub fn walk<E: From<Error>>(
        &self,
        starts: &[SymbolId],
        seeds: Vec<Reached>,
        walk: &Walk,
        rank: &dyn Fn(FileId) -> usize,
        mut more: impl FnMut(SymbolId) -> std::result::Result<Vec<Step>, E>,
    ) -> std::result::Result<Vec<Reached>, E> {
        let mut seen: FxHashSet<SymbolId> = starts.iter().copied().collect();
        let start = |&symbol| Front { symbol, exact: true, distance: 0, is_client: false };
        let mut frontier: Vec<Front> =
            starts.iter().filter(|_| walk.depth > 0).map(start).collect();
        let mut reached = Vec::new();
        let mut level = seeds;
        for depth in 1.. {
            if walk.heading == Heading::Dependents {
                self.prefetch_dependents(frontier.iter().map(|each| each.symbol).collect())?;
            }
            for &Front { symbol: from, exact, distance, is_client } in &frontier {
                let steps = match walk.heading {
                    Heading::Dependents => self.steps_to_dependents(from)?,
                    Heading::Dependencies => self.steps_to_dependencies(from)?,
                };
                let is_followed = |step: &Step| {
                    (step.exact || walk.follow_likely)
                        && (step.kind != EdgeKind::Imports || walk.follow_imports && depth == 1)
                        && !seen.contains(&step.to)
                        && (walk.admits)(step.to)
                };
                let found = steps.into_iter().chain(more(from)?).filter(is_followed);
                level.extend(found.map(|step| Reached {
                    symbol: step.to,
                    depth,
                    distance: distance + u32::from(!walk.is_into_client(&step, is_client)),
                    exact: exact && step.exact,
                    from,
                    step,
                }));
            }
            let order = |id: SymbolId| (rank(id.file()), id.index());
            level.sort_by_cached_key(|each| {
                let Step { kind, through, site, .. } = each.step;
                (
                    order(each.symbol),
                    !each.exact,
                    through.is_some(),
                    kind,
                    order(each.from),
                    site.1,
                    through.map(order),
                )
            });
            level.retain(|each| seen.insert(each.symbol));
            level.truncate(walk.limit - reached.len());
            let distances: FxHashMap<_, _> =
                frontier.iter().map(|it| (it.symbol, it.distance)).collect();
            let front = |each: &Reached| Front {
                symbol: each.symbol,
                exact: each.exact,
                distance: each.distance,
                is_client: distances.get(&each.from) == Some(&each.distance),
            };
            frontier = level.iter().filter(|each| each.distance < walk.depth).map(front).collect();
            reached.append(&mut level);
            if frontier.is_empty() || reached.len() == walk.limit {
                break;
            }
        }
        Ok(reached)
    }

    /// Saves a query for each of them that is asked about next.
    pub fn prefetch_dependents(&self, symbols: Vec<SymbolId>) -> Result<()> {
        self.prefetch(Links::Inbound, &symbols)?;
        let mut methods = Vec::new();
        for symbol in symbols {
            let kind = self.kind_of(symbol)?;
            methods.extend((kind == Some(SymbolKind::Method)).then_some(symbol));
        }
        self.prefetch(Links::Bases, &methods)
    }

    fn steps_to_dependents(&self, symbol: SymbolId) -> Result<Vec<Step>> {
        let back = |link: &Link| Step {
            to: link.other,
            kind: link.kind,
            exact: link.exact,
            site: (link.other, link.position.map_or(Spot::Line(0), Spot::Use)),
            through: None,
        };
        let mut steps: Vec<Step> = self.inbound(symbol)?.iter().map(back).collect();
        if self.kind_of(symbol)? == Some(SymbolKind::Method)
            && self.links(Links::Bases, symbol)?.is_some()
        {
            for (base, exact) in self.hierarchy(symbol, Heading::Dependencies)? {
                let uses = self.written_inbound(base)?;
                steps.extend(uses.filter(|link| link.dispatches).map(|link| Step {
                    through: Some(base),
                    exact: exact && link.exact,
                    ..back(&link)
                }));
            }
        }
        let runner = self.runner_of(symbol)?;
        steps.extend(runner.map(|to| Step::unwritten(symbol, to, EdgeKind::References, true)));
        Ok(steps)
    }

    fn steps_to_dependencies(&self, symbol: SymbolId) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> =
            self.relations_from(symbol)?.iter().map(|edge| step(edge, edge.target)).collect();
        let guests = self.nesting(symbol.file())?.guests(symbol.index());
        for index in guests.into_iter().chain([symbol.index()]) {
            for edge in self.uses_by(SymbolId::new(symbol.file(), index))? {
                steps.push(step(&edge, edge.target));
                if edge.dispatches {
                    let overrides = self.hierarchy(edge.target, Heading::Dependents)?.into_iter();
                    steps.extend(overrides.map(|(to, exact)| Step {
                        through: Some(edge.target),
                        exact: exact && edge.exact,
                        ..step(&edge, to)
                    }));
                }
            }
        }
        Ok(steps)
    }

    /// What extends, overrides or implements the symbol itself, with whether that is exact.
    pub fn nearest_below(&self, symbol: SymbolId) -> Result<Vec<(SymbolId, bool)>> {
        if let Some(known) = self.recent.borrow().below.get(&symbol) {
            return Ok(known.clone());
        }
        let edges = self.relations_to(symbol)?.into_iter().chain(self.subtypes(symbol)?);
        let below = Vec::from_iter(edges.map(|edge| (edge.source, edge.exact)));
        self.recent.borrow_mut().below.insert(symbol, below.clone());
        Ok(below)
    }

    /// All that extends, overrides or implements the symbol, or towards its dependencies all that
    /// it does; each with whether that is exact.
    pub fn hierarchy(&self, symbol: SymbolId, heading: Heading) -> Result<Vec<(SymbolId, bool)>> {
        let mut found = vec![(symbol, true)];
        let mut positions = FxHashMap::from_iter([(symbol, 0)]);
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            let (current, exact) = found[index];
            let edges: Vec<(SymbolId, bool)> = match heading {
                Heading::Dependents => self.nearest_below(current)?,
                Heading::Dependencies => {
                    let bases = self.links(Links::Bases, current)?.unwrap_or_default();
                    bases.iter().map(|link| (link.other, link.exact)).collect()
                }
            };
            for (next, is_exact) in edges {
                let position = *positions.entry(next).or_insert(found.len());
                if position == found.len() {
                    found.push((next, exact && is_exact));
                } else if exact && is_exact && !found[position].1 {
                    found[position].1 = true;
                } else {
                    continue;
                }
                pending.push(position);
            }
        }
        found.remove(0);
        Ok(found)
    }
}

fn step(edge: &Use, to: SymbolId) -> Step {
    Step {
        to,
        kind: edge.kind,
        exact: edge.exact,
        site: (edge.source, Spot::Line(edge.at.line)),
        through: None,
    }
}
