//! What code must never call. That holds only if every mention of the name in its reach is
//! accounted for.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::SymbolId;
use shadowgraph_notes::{RepoPath, Rule};

use super::call_paths::{CallPaths, Signposts, Way};
use super::callee::Callee;
use super::outcome::{Finding, Outcome};
use super::outgoing::{Call, Destination, Link, Node, Outgoing};
use super::scope::Scope;
use super::surroundings::{Surroundings, way_out_of_cone};
use super::suspects::{Suspect, Suspicion, suspects, unread_suspects};
use crate::Result;
use crate::view::View;
use crate::view::doubt::unread_texts::Outlying;

/// The code that is known to have nothing to do with a callee, nor has anything that it reaches.
/// Many rules forbid one thing, and reach much the same code.
#[derive(Default)]
pub(super) struct Harmless(RefCell<FxHashMap<Prohibition, FxHashSet<Node>>>);

/// A callee, and the exceptions of a rule that forbids it.
type Prohibition = (String, Vec<String>);

pub(super) fn never_calls(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
    harmless: &Harmless,
) -> Result<()> {
    let callee = callee_of(view, rule, outcome)?;
    let own: FxHashSet<SymbolId> =
        scope.units(view, outcome)?.into_iter().flat_map(|unit| unit.symbols).collect();
    let outlying = scope.outlying(view, outcome);
    let search = Search { view, rule, scope, callee: &callee, own: &own, outlying: &outlying };
    let (mut harmless, mut none) = (harmless.0.borrow_mut(), FxHashSet::default());
    let known = match rule.direct {
        true => &mut none,
        false => harmless.entry((rule.value.clone(), scope.excepted_paths.clone())).or_default(),
    };
    let (mut found, mut cleared) = seek(&search, known)?;
    if cleared.is_none() && !known.is_empty() {
        (found, cleared) = seek(&search, &FxHashSet::default())?;
    }
    known.extend(cleared.into_iter().flatten());
    outcome.findings.extend(found.findings);
    outcome.repeats.extend(found.repeats);
    outcome.blind_spots.extend(found.blind_spots);
    outcome.way_out = found.way_out;
    Ok(())
}

struct Search<'s, 'w> {
    view: &'s View<'w>,
    rule: &'s Rule,
    scope: &'s Scope,
    callee: &'s Callee,
    /// The symbols of the scope.
    own: &'s FxHashSet<SymbolId>,
    outlying: &'s Outlying,
}

/// An offence is reported where the way to the callee leaves the scope, since it is mended there.
/// If there is no trace of the callee, the code that was gone through is returned too.
fn seek(search: &Search, harmless: &FxHashSet<Node>) -> Result<(Outcome, Option<FxHashSet<Node>>)> {
    let &Search { view, rule, scope, callee, own, outlying } = search;
    let mut outcome = Outcome::default();
    let mut starts = Vec::from_iter(own.iter().copied());
    starts.sort_by_key(|id| (view.files.rank(id.file()), id.index()));
    let (mut outgoing, starts) = (Outgoing::new(view, callee), starts.into_iter());
    let mut paths = CallPaths::explore(&mut outgoing, starts, scope, rule.direct, harmless)?;
    let (reached, surroundings) = (paths.nodes.clone(), Surroundings::of(view, &paths)?);
    if !rule.direct {
        outcome.way_out = way_out_of_cone(view, scope, &paths)?;
        paths.guess(&mut outgoing, scope)?;
    }

    let is_near = |path: &RepoPath| {
        scope.touches(view, path)
            || !rule.direct && !scope.excepts(path) && surroundings.include(path)
    };
    outcome.blind_spots.extend(unread_suspects(view, callee, &is_near, outlying)?);
    let mut files =
        paths.files.iter().map(|&file| view.path_of(file)).collect::<Result<Vec<_>>>()?;
    files.sort();
    let nodes_of = |symbol| [false, true].map(|is_read| Node { symbol, is_read });
    let (suspects, span_files) = suspects(view, (callee, &outgoing.decoded), &files, |symbol| {
        nodes_of(symbol).iter().any(|it| paths.nodes.contains(it))
    })?;
    let is_direct = |call: &&Call| matches!(call.to, Destination::Callee(_));
    let known: FxHashSet<_> =
        paths.calls.iter().filter(is_direct).map(|it| (it.from.symbol, it.line)).collect();
    let linked = paths.calls.len();
    for suspect in suspects.iter().filter(|it| !known.contains(&(it.symbol, Some(it.line)))) {
        let Suspect { symbol, line, name, suspicion, is_called, .. } = suspect;
        let mut nodes = nodes_of(*symbol).into_iter().filter(|node| !node.is_read || !is_called);
        if *suspicion == Suspicion::Likely {
            let call = |from| Call {
                from,
                line: Some(*line),
                to: Destination::Callee(name.clone()),
                link: Link::Likely,
            };
            paths.calls.extend(nodes.filter(|node| paths.nodes.contains(node)).map(call));
        } else if nodes.any(|node| reached.contains(&node)) {
            outcome.blind_spots.push(suspect.blind_spot(view)?);
        }
    }
    if paths.calls.len() > linked {
        paths.link_overrides(&outgoing)?;
    }

    let has_trace = !known.is_empty()
        || !suspects.is_empty()
        || span_files
        || !outcome.blind_spots.is_empty()
        || outcome.way_out.is_some();

    let is_own = |call: &Call| own.contains(&call.from.symbol);
    let signposts = paths.signposts(|call| !is_own(call) && call.link != Link::Guess);
    let mut offenders = FxHashSet::default();
    for call in paths.calls.iter().filter(|call| {
        is_own(call) && !call.from.is_read
            || call.link == Link::Guess && !signposts.leads_from(call.from.symbol)
    }) {
        if let Some((line, way)) = call.line.zip(signposts.way(call)) {
            let finding = describe(view, line, &signposts, &way)?;
            if call.link == Link::Guess {
                outcome.blind_spots.push(finding);
            } else {
                outcome.findings.push(finding);
                offenders.insert(call.from);
            }
        }
    }
    if !offenders.is_empty() {
        outcome.repeats = callers_of(view, &offenders, &paths, own)?;
    }
    Ok((outcome, (!has_trace).then_some(reached)))
}

/// Once for each pair of caller and offender. A test of an offender makes nothing worse.
fn callers_of(
    view: &View,
    offenders: &FxHashSet<Node>,
    paths: &CallPaths,
    own: &FxHashSet<SymbolId>,
) -> Result<Vec<Finding>> {
    let signposts = paths.signposts(|call| call.link != Link::Guess);
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    for call in paths.calls.iter().filter(|call| call.link != Link::Guess && !call.from.is_read) {
        if let Destination::Other(to) = call.to
            && offenders.contains(&to)
            && to != call.from
            && own.contains(&call.from.symbol)
            && let Some((line, way)) = call.line.zip(signposts.way(call))
            && seen.insert((call.from, to))
            && !view.is_test(call.from.symbol)?
        {
            let what = view.table_of(to.symbol)?.label(to.symbol.index()).to_owned();
            found.push(Finding { what, ..describe(view, line, &signposts, &way)? });
        }
    }
    Ok(found)
}

pub(super) fn callee_of(view: &View, rule: &Rule, outcome: &mut Outcome) -> Result<Callee> {
    let (callee, name) = (Callee::new(view, &rule.value)?, &rule.value);
    outcome.means.clone_from(&callee.means);
    if let Some(method) = &callee.inherited {
        outcome.doubt(format_args!("`{name}` is inherited, so the check must name `{method}`"));
    } else if callee.means.is_empty() && name.contains('#') {
        outcome.doubt(format_args!("there is no symbol {name}"));
    }
    Ok(callee)
}

fn describe<'r>(
    view: &View,
    line: u32,
    signposts: &Signposts<'r>,
    way: &Way<'r>,
) -> Result<Finding> {
    let steps = signposts.steps(view, way)?;
    let names: Vec<&str> = steps.iter().map(|step| step.name.as_str()).collect();
    let (first, is_guess) = (way.first, way.first.link == Link::Guess);
    let verb = match way.has_likely_link {
        _ if is_guess => "may call",
        true => "likely calls",
        false => "calls",
    };
    let says = match names[..] {
        [first, _, _, _, .., last] => format!("{verb} {last} through {first} and others"),
        [ref through @ .., last] if !through.is_empty() => {
            format!("{verb} {last} through {}", through.join(" → "))
        }
        _ => format!("{verb} {}", names.concat()),
    };
    let ends = [names.first().filter(|_| is_guess), names.last()];
    let what = ends.into_iter().flatten().copied().collect::<Vec<_>>().join(" ");
    let from = first.from.symbol;
    let finding = view.table_of(from)?.finding(from.index(), line, &what, &says);
    let is_direct = matches!(first.to, Destination::Callee(_));
    Ok(Finding { path: if is_direct { Vec::new() } else { steps }, ..finding })
}
