//! Walks over the graph, and the symbols on which most depends.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Heading, Reached, Step, SymbolId, Walk};
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::SymbolKind;

use super::View;
use super::hooks::{Hook, Hooks};
use super::members::holder_of;
use super::suites::tests_set_up_by;
use crate::Result;

/// With the number of their direct dependents, most first. Tests and generated code neither
/// are listed nor count.
pub fn hot_spots(view: &View) -> Result<Vec<(SymbolId, u32)>> {
    let own = view.files.iter().filter(|(path, _)| view.is_product(path));
    let own: FxHashSet<_> = own.map(|(_, file)| file.id).collect();
    let is_own = |id: SymbolId| Ok(own.contains(&id.file()) && !view.graph.is_test_only(id)?);
    let mut spots = Vec::new();
    for (id, count) in view.graph.dependent_counts(is_own)? {
        spots.extend((!id.is_top_level() && is_own(id)?).then_some((id, count)));
    }
    spots.sort_by_key(|&(id, count)| {
        (std::cmp::Reverse(count), view.files.rank(id.file()), id.index())
    });
    Ok(spots)
}

/// Says so if the walk is cut short.
pub fn walk_graph(
    view: &View,
    starts: &[SymbolId],
    seeds: Vec<Reached>,
    walk: &Walk,
) -> Result<Vec<Reached>> {
    let mut hooks = Hooks::new(view);
    let more = |from| match walk.heading {
        Heading::Dependents => unwritten_steps(view, &mut hooks, from),
        Heading::Dependencies => Ok(Vec::new()),
    };
    let is_generated = &|file| view.files.path(file).is_some_and(|path| view.is_generated(path));
    let walk = &Walk { is_generated, ..*walk };
    let reached = view.graph.walk(starts, seeds, walk, &|file| view.files.rank(file), more)?;
    if reached.len() == walk.limit {
        view.warn(format!(
            "only the nearest {} symbols were reached, so totals and lists are incomplete",
            walk.limit
        ));
    }
    Ok(reached)
}

/// A runner calls a set-up for its tests, and a library may call a hook for whoever uses its class.
fn unwritten_steps(view: &View, hooks: &mut Hooks, from: SymbolId) -> Result<Vec<Step>> {
    let kind = view.graph.kind_of(from)?;
    if view.is_test(from)? {
        let step = |test| Step::unwritten(from, test, EdgeKind::Calls, true);
        return Ok(tests_set_up_by(view, from)?.into_iter().map(step).collect());
    }
    let hook = if kind == Some(SymbolKind::Method) { hooks.of(from)? } else { None };
    Ok(match hook {
        Some(Hook::Special | Hook::Decorated) | None => Vec::new(),
        Some(_) => {
            let step = |class| Step::unwritten(from, class, EdgeKind::References, false);
            Vec::from_iter(holder_of(view, from)?.map(step))
        }
    })
}
