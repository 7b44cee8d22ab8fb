//! Breadth-first walks along edges, through interfaces and overrides.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_resolve::{EdgeKind, FileId};
use shadowgraph_syntax::SymbolKind;

use crate::{Graph, Result, SymbolId, Use};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Dependents,
    Dependencies,
}

pub struct Walk<'w> {
    pub heading: Heading,
    pub depth: u32,
    pub follow_likely: bool,
    /// Imports count only for a start that is a whole file.
    pub follow_imports: bool,
    /// Symbols in other files are neither listed nor passed through.
    pub admits: &'w dyn Fn(FileId) -> bool,
    /// Orders files, so that which of two equal paths is shown does not depend on their ids.
    pub rank: &'w dyn Fn(FileId) -> usize,
}

#[derive(Debug, Clone)]
pub struct Reached {
    pub symbol: SymbolId,
    pub depth: u32,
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
    /// The symbol in which the use stands, and its line. For a relation the line is 0.
    pub site: (SymbolId, u32),
    /// The method that the call names, if it is dispatched to another.
    pub through: Option<SymbolId>,
}

/// How the symbols of a file nest.
struct Nesting(Vec<(u32, SymbolKind)>);

impl Graph {
    /// Every symbol within reach of `starts`, once, by a shortest way and an exact one if there is.
    /// `seeds` are further symbols to count as reached already.
    pub fn walk(
        &self,
        starts: &[SymbolId],
        seeds: Vec<Reached>,
        walk: &Walk,
    ) -> Result<Vec<Reached>> {
        let mut seen: FxHashSet<SymbolId> = starts.iter().copied().collect();
        let mut frontier: Vec<(SymbolId, bool)> =
            starts.iter().map(|&start| (start, true)).collect();
        let mut nestings = FxHashMap::default();
        let mut reached = Vec::new();
        let mut level = seeds;
        for depth in 1..=walk.depth {
            for &(from, exact) in &frontier {
                let steps = match walk.heading {
                    Heading::Dependents => self.steps_to_dependents(from, &mut nestings)?,
                    Heading::Dependencies => self.steps_to_dependencies(from, &mut nestings)?,
                };
                let is_followed = |step: &Step| {
                    (step.exact || walk.follow_likely)
                        && (step.kind != EdgeKind::Imports || walk.follow_imports && depth == 1)
                        && !seen.contains(&step.to)
                        && (walk.admits)(step.to.file())
                };
                let found = steps.into_iter().filter(is_followed);
                level.extend(found.map(|step| Reached {
                    symbol: step.to,
                    depth,
                    exact: exact && step.exact,
                    from,
                    step,
                }));
            }
            let order = |id: SymbolId| ((walk.rank)(id.file()), id.index());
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
            frontier = level.iter().map(|each| (each.symbol, each.exact)).collect();
            reached.append(&mut level);
            if frontier.is_empty() {
                break;
            }
        }
        Ok(reached)
    }

    fn steps_to_dependents(
        &self,
        symbol: SymbolId,
        nestings: &mut FxHashMap<FileId, Nesting>,
    ) -> Result<Vec<Step>> {
        let direct = self.uses_of(symbol)?.into_iter().chain(self.relations_to(symbol)?);
        let mut steps: Vec<Step> = direct.map(|edge| step(&edge, edge.source)).collect();
        let nesting = self.nesting(symbol.file(), nestings)?;
        if nesting.kind(symbol.index()) == Some(SymbolKind::Method) {
            for (base, exact) in self.hierarchy(symbol, Heading::Dependencies)? {
                let dispatched = self.uses_of(base)?.into_iter().filter(|edge| edge.dispatches);
                steps.extend(dispatched.map(|edge| Step {
                    through: Some(base),
                    exact: exact && edge.exact,
                    ..step(&edge, edge.source)
                }));
            }
        }
        // A function is made of those inside it, whether or not it names them.
        if let Some(host) = nesting.host(symbol.index()) {
            let to = SymbolId::new(symbol.file(), host);
            steps.push(Step {
                to,
                kind: EdgeKind::References,
                exact: true,
                site: (symbol, 0),
                through: None,
            });
        }
        Ok(steps)
    }

    fn steps_to_dependencies(
        &self,
        symbol: SymbolId,
        nestings: &mut FxHashMap<FileId, Nesting>,
    ) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> =
            self.relations_from(symbol)?.iter().map(|edge| step(edge, edge.target)).collect();
        let guests = self.nesting(symbol.file(), nestings)?.guests(symbol.index());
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

    /// All that extends, overrides or implements the symbol, or towards its dependencies all that
    /// it does; each with whether that is exact.
    pub fn hierarchy(&self, symbol: SymbolId, heading: Heading) -> Result<Vec<(SymbolId, bool)>> {
        let mut found = vec![(symbol, true)];
        let mut positions = FxHashMap::from_iter([(symbol, 0)]);
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            let (current, exact) = found[index];
            let edges = match heading {
                Heading::Dependents => {
                    [self.relations_to(current)?, self.subtypes(current)?].concat()
                }
                Heading::Dependencies => self.relations_from(current)?,
            };
            for edge in edges {
                let next = if heading == Heading::Dependents { edge.source } else { edge.target };
                let position = *positions.entry(next).or_insert(found.len());
                if position == found.len() {
                    found.push((next, exact && edge.exact));
                } else if exact && edge.exact && !found[position].1 {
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

    fn nesting<'n>(
        &self,
        file: FileId,
        known: &'n mut FxHashMap<FileId, Nesting>,
    ) -> Result<&'n Nesting> {
        Ok(match known.entry(file) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => {
                entry.insert(Nesting(self.parents_and_kinds(file)?))
            }
        })
    }
}

impl Nesting {
    fn kind(&self, index: usize) -> Option<SymbolKind> {
        self.0.get(index).map(|&(_, kind)| kind)
    }

    /// The function that the symbol is local to.
    fn host(&self, index: usize) -> Option<usize> {
        let parent = self.0.get(index)?.0 as usize;
        let (own, outer) = (self.kind(index)?, self.kind(parent)?);
        (outer.is_callable() || outer == SymbolKind::Test && own != SymbolKind::Test)
            .then_some(parent)
    }

    /// The symbols that are local to this one.
    fn guests(&self, index: usize) -> Vec<usize> {
        if self.host(index + 1) != Some(index) {
            return Vec::new();
        }
        (index + 1..self.0.len()).take_while(|&each| self.0[each].0 as usize >= index).collect()
    }
}

fn step(edge: &Use, to: SymbolId) -> Step {
    Step {
        to,
        kind: edge.kind,
        exact: edge.exact,
        site: (edge.source, edge.at.line),
        through: None,
    }
}
