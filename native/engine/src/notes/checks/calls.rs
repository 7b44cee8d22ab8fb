//! What code must call, and must never.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use shadowgraph_graph::{ImportRow, SymbolId};
use shadowgraph_notes::{RepoPath, Rule};
use shadowgraph_resolve::Origin;

use super::call_paths::{CallPaths, Callee, Destination};
use super::outcome::{Finding, Outcome};
use super::scope::{Scope, Unit, may_hide};
use crate::Result;
use crate::view::View;
use crate::view::doubt::unread::absent_files;
use crate::view::doubt::words;

/// Each symbol must, and each file that declares a function. Only exact calls prove it.
pub(super) fn must_call(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let (mut units, call_paths) = explore(view, rule, scope, outcome)?;
    if units.len() > 1 {
        units.retain(|Unit { table, root, symbols }| {
            let is_function = |id: &SymbolId| table.symbols[id.index()].name.kind.is_callable();
            !root.is_top_level() || symbols.iter().any(is_function)
        });
    }
    if units.is_empty() {
        outcome.doubt("its scope declares no function");
    }
    let (surely, perhaps) =
        (call_paths.signposts(|call| call.exact), call_paths.signposts(|_| true));
    for Unit { table, root, symbols } in units {
        let (index, name) = (root.index(), &rule.value);
        if symbols.iter().any(|symbol| surely.leads_from(*symbol)) {
            outcome.support(&table.path, 1);
        } else if symbols.iter().any(|symbol| perhaps.leads_from(*symbol)) {
            let caller = table.label(index);
            outcome.doubt(format_args!("{caller} is likely to call {name}, but no type proves it"));
        } else {
            let line = table.symbols[index].name_start.line;
            outcome.findings.push(table.finding(index, line, "", &format!("does not call {name}")));
        }
    }
    Ok(())
}

/// An offence is reported where the way to the callee leaves the scope, since it is mended there.
pub(super) fn never_calls(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let (units, call_paths) = explore(view, rule, scope, outcome)?;
    let own: FxHashSet<SymbolId> = units.into_iter().flat_map(|unit| unit.symbols).collect();
    let signposts = call_paths.signposts(|call| !own.contains(&call.from));
    for call in call_paths.calls.iter().filter(|call| own.contains(&call.from)) {
        let (Some(line), Some(way)) = (call.line, signposts.way(call)) else { continue };
        let steps = way.iter().filter_map(|call| call.step(view).transpose());
        let steps = steps.collect::<Result<Vec<_>>>()?;
        let names: Vec<&str> = steps.iter().map(|step| step.name.as_str()).collect();
        let verb = if way.iter().all(|call| call.exact) { "calls" } else { "likely calls" };
        let says = match names[..] {
            [first, _, _, _, .., last] => format!("{verb} {last} through {first} and others"),
            [ref through @ .., last] if !through.is_empty() => {
                format!("{verb} {last} through {}", through.join(" → "))
            }
            _ => format!("{verb} {}", names.concat()),
        };
        let finding = view.table_of(call.from)?.finding(call.from.index(), line, "", &says);
        let is_direct = matches!(call.to, Destination::Callee(_));
        outcome
            .findings
            .push(Finding { path: if is_direct { Vec::new() } else { steps }, ..finding });
    }
    Ok(())
}

fn explore(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<(Vec<Unit>, CallPaths)> {
    let (units, callee) =
        (scope.units(view, &rule.value, outcome)?, Callee::new(view, &rule.value)?);
    outcome.means.clone_from(&callee.means);
    if callee.means.is_empty() && rule.value.contains('#') {
        outcome.doubt(format_args!("there is no symbol {}", rule.value));
    }
    let starts = units.iter().flat_map(|unit| unit.symbols.iter().copied());
    let call_paths = CallPaths::explore(view, starts, &callee, scope, rule.direct)?;
    for (path, _) in view.files.iter().filter(|(path, _)| !rule.direct && !scope.excepts(path)) {
        if let Some(problem) = may_hide(view, path, &rule.value)
            && may_be_on_the_way(view, path, &call_paths)?
        {
            outcome.doubt(problem);
        }
    }
    if !rule.direct {
        outcome.way_out = way_out_of_cone(view, scope, &call_paths)?;
    }
    Ok((units, call_paths))
}

/// A file that a sparse checkout leaves out, and that the calls may lead into: by the imports on
/// the way, or because it mentions a name that is called there and was not found.
fn way_out_of_cone(view: &View, scope: &Scope, call_paths: &CallPaths) -> Result<Option<RepoPath>> {
    let mut absent: Vec<&RepoPath> = absent_files(view).collect();
    absent.retain(|path| view.language(path).is_some() && !scope.excepts(path));
    if absent.is_empty() {
        return Ok(None);
    }
    let mut called = BTreeSet::new();
    for &symbol in &call_paths.symbols {
        let builtins = view.settings(view.path_of(symbol.file())?)?.map(|it| &it.builtins);
        for call in view.graph.loose_calls_by(symbol)? {
            if !builtins.is_some_and(|all| all.contains(&call.name)) {
                called.extend(words(&call.name).next_back().map(str::to_owned));
            }
        }
    }
    let called: Vec<&str> = called.iter().map(String::as_str).collect();
    if let Some(path) = view.project.git.first_staged_with(&called, &absent) {
        return Ok(Some(path.clone()));
    }
    for path in absent {
        if may_be_on_the_way(view, path, call_paths)? {
            return Ok(Some(path.clone()));
        }
    }
    Ok(None)
}

/// No edge leads to code that could not be read, so this goes by folders and by imports' words.
fn may_be_on_the_way(view: &View, unread: &RepoPath, call_paths: &CallPaths) -> Result<bool> {
    let (folder, name) = unread.split();
    let names = [words(name).next(), words(folder).next_back()];
    for &file in &call_paths.files {
        let path = view.path_of(file)?;
        if view.family(path) != view.family(unread)
            || view.is_test_file(unread) && !view.is_test_file(path)
        {
            continue;
        }
        let names_it = |row: &ImportRow| {
            row.import.origin != Origin::Standard
                && words(&row.import.specifier)
                    .next_back()
                    .is_some_and(|last| names.contains(&Some(last)))
        };
        if path.split().0 == folder || view.graph.imports_of(file)?.iter().any(names_it) {
            return Ok(true);
        }
    }
    Ok(false)
}
