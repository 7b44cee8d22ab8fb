//! Who may call something.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Heading, SymbolId, TOP_LEVEL};
use shadowgraph_notes::{RepoPath, Rule};
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::SymbolKind;

use super::call_paths::as_call;
use super::outcome::Outcome;
use super::scope::{Scope, may_hide};
use crate::Result;
use crate::base::glob::Glob;
use crate::view::View;
use crate::view::doubt::unread::Gap;
use crate::view::symbols::position_of;

/// The glob is matched against each caller's file, and its name. The scope may call itself.
pub(super) fn only_called_by(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let allowed = Glob::new(&rule.value)?;
    let is_free = |path: &RepoPath| allowed.covers(path.as_str()) || scope.excepts(path);
    let units = scope.units(view, &rule.value, outcome)?;
    let own: FxHashSet<SymbolId> = units.iter().flat_map(|unit| unit.symbols.clone()).collect();
    let own_files: FxHashSet<&RepoPath> =
        units.iter().filter(|unit| unit.root.is_top_level()).map(|unit| &unit.table.path).collect();
    if own_files.len() == view.files.iter().len() {
        outcome.doubt("all the code is in its scope, which leaves no caller to judge");
    }
    let partial = view.files.iter().filter(|(_, file)| Gap::in_file(file).is_some());
    let unseen: Vec<_> =
        partial.filter(|(path, _)| !is_free(path) && !view.is_generated(path)).collect();

    for &symbol in units.iter().flat_map(|unit| &unit.symbols).filter(|id| !id.is_top_level()) {
        let home = view.table_of(symbol)?;
        let (name, kind) = (home.label(symbol.index()), home.symbols[symbol.index()].name.kind);
        for (path, _) in
            unseen.iter().filter(|(path, _)| view.family(path) == view.family(&home.path))
        {
            outcome.doubt = outcome.doubt.take().or_else(|| may_hide(view, path, name));
        }
        let mut uses = view.graph.uses_of(symbol)?;
        if kind == SymbolKind::Method {
            for (base, _) in view.graph.hierarchy(symbol, Heading::Dependencies)? {
                uses.extend(view.graph.uses_of(base)?.into_iter().filter(|edge| edge.dispatches));
            }
        }
        for edge in uses.into_iter().filter(|edge| !own.contains(&edge.source)) {
            let is_value = matches!(kind, SymbolKind::Const | SymbolKind::Var);
            let verb = match as_call(view, &edge)? {
                Some(true) if edge.target == symbol => "calls",
                Some(_) => "likely calls",
                None if is_value && edge.kind == EdgeKind::References => "uses",
                None => continue,
            };
            let (caller, index) = (view.table_of(edge.source)?, edge.source.index());
            let source = &caller.symbols[index];
            let is_route = source.name.kind == SymbolKind::Route;
            // The code that gives a route its handler or a guard has an edge of its own.
            if caller.is_test_only(index) || is_route && edge.at == source.name_start {
                continue;
            }
            let is_allowed =
                |index: usize| index != TOP_LEVEL && allowed.names(caller.label(index));
            if is_free(&caller.path)
                || is_allowed(index)
                || is_route && is_allowed(source.parent as usize)
            {
                outcome.support(&caller.path, 1);
            } else {
                let says = format!("{verb} {name}, which only {} may", rule.value);
                let line = position_of(view, &edge)?.line;
                outcome.findings.push(caller.finding(index, line, "", &says));
            }
        }
    }
    Ok(())
}
