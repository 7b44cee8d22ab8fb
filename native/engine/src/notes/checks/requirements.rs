//! What code must call, or must use in some way. Only exact edges prove it.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{SymbolId, Use};
use shadowgraph_notes::{CheckKind, Rule};
use shadowgraph_resolve::{EdgeKind, Guard, Unlisted};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, Facts, Flags, Reference, ScopeKind, Usage};
use shadowgraph_syntax::text::Position;

use super::call_paths::CallPaths;
use super::calls::callee_of;
use super::names::ends_with_name;
use super::outcome::{Finding, Outcome};
use super::outgoing::{Call, Destination, Link, Outgoing, is_value};
use super::scope::{Scope, Unit};
use super::surroundings::way_out_of_cone;
use crate::Result;
use crate::view::decoded::import_behind;
use crate::view::doubt::unread::Gap;
use crate::view::doubt::words;
use crate::view::members::holder_of;
use crate::view::target::syntax::dotted;
use crate::view::{Table, View};

/// How much of a declaration can apply something to the code in question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    /// Its decorators, annotations, parameters and bases.
    Heading,
    Whole,
}

/// What stands for one unit.
#[derive(Default)]
struct Candidates {
    /// The code whose calls count.
    code: Vec<SymbolId>,
    is_declared: bool,
    /// Why something that is applied to it may not be in force, if there is any such thing. That
    /// completes "it uses the name, but only…".
    hitch: Option<&'static str>,
}

/// What a check asks of each unit.
#[derive(Clone, Copy)]
struct Demand {
    is_use: bool,
    /// Some route has a guard of that name. A class's heading then proves nothing for a route,
    /// since the framework says which of its methods are exempt.
    is_guard: bool,
    direct: bool,
    /// What may not be in force counts too.
    is_lenient: bool,
}

/// Each symbol or route must, and each file that has a function.
pub(super) fn must_reach(
    view: &View,
    rule: &Rule,
    scope: &Scope,
    outcome: &mut Outcome,
) -> Result<()> {
    let callee = callee_of(view, rule, outcome)?;
    let mut outgoing = Outgoing::new(view, &callee);
    let units = with_replacements(view, scope.units(view, outcome)?)?;
    let (is_alone, mut judged) = (units.len() == 1, Vec::new());
    let is_use = rule.kind == Some(CheckKind::MustUse);
    let is_guard = scope.guards.iter().any(|label| is_named_by(label, &callee.name));
    let demand = Demand { is_use, is_guard, direct: rule.direct, is_lenient: false };
    for unit in units {
        if is_alone
            || !unit.root.is_top_level()
            || has_function(&*outgoing.decoded.of(view, unit.root.file())?)
        {
            let candidates = Candidates::of(&outgoing, &unit, demand)?;
            let lenient = Demand { is_lenient: true, ..demand };
            let at_best = candidates.hitch.map(|_| Candidates::of(&outgoing, &unit, lenient));
            judged.push((unit, candidates, at_best.transpose()?));
        }
    }
    if judged.is_empty() {
        outcome.doubt("its scope declares no function");
    }
    let sure_guards = |place: &Unlisted| {
        Vec::from_iter(place.guards.iter().filter(|it| !it.is_conditional).cloned())
    };
    let unlisted = Vec::from_iter(
        scope
            .unlisted
            .iter()
            .map(|it| (it, Candidates::among(&outgoing, &sure_guards(it), demand))),
    );
    let all = judged.iter().map(|(_, own, at_best)| at_best.as_ref().unwrap_or(own));
    let starts = all.chain(unlisted.iter().map(|it| &it.1)).flat_map(|it| it.code.iter().copied());
    let none = FxHashSet::default();
    let paths = CallPaths::explore(&mut outgoing, starts, scope, rule.direct, &none)?;
    if !rule.direct {
        outcome.way_out = way_out_of_cone(view, scope, &paths)?;
    }
    // Where the framework lists such a guard, it alone knows whether a handler's decorator is in force.
    let handlers = judged
        .iter()
        .filter(|(unit, ..)| is_guard && unit.route.is_some())
        .flat_map(|(unit, ..)| &unit.symbols);
    let handlers = FxHashSet::from_iter(handlers.copied());
    let counts = |call: &Call| {
        let from = call.from.symbol;
        let is_above = || {
            view.table_of(from)
                .is_ok_and(|it| call.line < Some(it.symbols[from.index()].name_start.line))
        };
        !(matches!(call.to, Destination::Callee(_))
            && handlers.contains(&from)
            && (is_use && callee.symbols.is_empty() || is_above()))
    };
    let surely = paths.signposts(|call| call.link == Link::Sure && counts(call));
    let perhaps =
        paths.signposts(|call| matches!(call.link, Link::Sure | Link::Likely) && counts(call));
    let (name, verb) = (&rule.value, if is_use { "use" } else { "call" });
    let is_met =
        |it: &Candidates| it.is_declared || it.code.iter().any(|symbol| surely.leads_from(*symbol));
    for (place, _) in unlisted.iter().filter(|(_, guards)| !is_met(guards)) {
        outcome.blind_spots.push(unlisted_routes(view, place, &format!("{verb} {name}"))?);
    }
    for (unit, own, at_best) in judged {
        let gap = view.files.at(unit.table.path.as_str()).and_then(Gap::in_file);
        let is_broken = unit.root.is_top_level()
            || unit.table.symbols[unit.root.index()].flags.contains(Flags::BROKEN);
        if is_met(&own) {
            outcome.support(&unit.table.path, 1);
        } else if let Some(hitch) = own.hitch.filter(|_| at_best.as_ref().is_some_and(is_met)) {
            outcome.blind_spots.push(unit.finding(&format!("{verb}s {name}, but only {hitch}")));
        } else if own.code.iter().any(|symbol| perhaps.leads_from(*symbol)) {
            outcome
                .blind_spots
                .push(unit.finding(&format!("is likely to {verb} {name}, but no type proves it")));
        } else if let Some(gap) = gap.filter(|gap| is_broken || *gap == Gap::Unresolved) {
            outcome
                .blind_spots
                .push(unit.finding(&format!("may not {verb} {name}: its file {gap}")));
        } else if unit.route.as_ref().is_some_and(|route| route.is_uncertain) {
            outcome.blind_spots.push(unit.finding(&format!(
                "does not {verb} {name}, and the start of its path is not known"
            )));
        } else {
            outcome.findings.push(unit.finding(&format!("does not {verb} {name}")));
        }
    }
    let is_in_scope = |path: &_| scope.holds(path) && rule.each.is_none();
    outcome.blind_spots.extend(scope.skipped(view, is_in_scope));
    Ok(())
}

fn unlisted_routes(view: &View, place: &Unlisted, wanted: &str) -> Result<Finding> {
    let (id, path) = (SymbolId::from(place.within), &place.path);
    let says = match place.is_wrapper {
        true => {
            format!("adds routes under {path} whose paths are not known, and they may not {wanted}")
        }
        false => {
            format!("hands {path} to code whose routes are not known, and they may not {wanted}")
        }
    };
    let table = view.table_of(id)?;
    // A wrapper's route has no name that would mean anything to a reader.
    let index =
        if place.is_wrapper { table.symbols[id.index()].parent as usize } else { id.index() };
    Ok(table.finding(index, place.line, path, &says))
}

/// A later definition of a function's name replaces it, so that one must as well.
fn with_replacements(view: &View, mut units: Vec<Unit>) -> Result<Vec<Unit>> {
    let roots: FxHashSet<SymbolId> = units.iter().map(|unit| unit.root).collect();
    let mut later = Vec::new();
    for Unit { table, root, .. } in units.iter().filter(|unit| unit.route.is_none()) {
        let family = view.settings(&table.path)?.map(|settings| settings.family);
        let symbol = &table.symbols[root.index()];
        if family.is_none_or(|it| it.declares_types())
            || !symbol.name.kind.is_callable()
            || symbol.is_accessor()
        {
            continue;
        }
        for index in table.namesakes(root.index()).filter(|&index| index > root.index()) {
            let (id, other) = (SymbolId::new(root.file(), index), &table.symbols[index]);
            if !roots.contains(&id)
                && !other.is_accessor()
                && !other.flags.contains(Flags::SIGNATURE)
            {
                later.push(Unit::new(view, id)?);
            }
        }
    }
    units.extend(later);
    Ok(units)
}

impl Candidates {
    fn among(outgoing: &Outgoing, guards: &[Guard], demand: Demand) -> Self {
        let (callee, mut found) = (outgoing.callee, Self::default());
        for guard in guards {
            if guard.is_conditional && !demand.is_lenient {
                found.hitch = Some("under a condition");
                continue;
            }
            let code = guard.code.iter().map(|&symbol| SymbolId::from(symbol));
            found.is_declared |= code.clone().any(|id| callee.symbols.contains(&id))
                || demand.is_use && is_named_by(&guard.label, &callee.name);
            found.code.extend(code.filter(|_| !demand.direct));
        }
        found
    }

    fn of(outgoing: &Outgoing, unit: &Unit, demand: Demand) -> Result<Self> {
        let Demand { is_use, is_guard, direct, is_lenient } = demand;
        let (view, callee) = (outgoing.view, outgoing.callee);
        let guards = unit.route.as_ref().map_or(&[][..], |route| &route.guards);
        let Self { mut code, mut is_declared, mut hitch } = Self::among(outgoing, guards, demand);
        for &id in &unit.symbols {
            // A function inside another counts only through that one.
            let table = view.table_of(id)?;
            let is_inner =
                table.around(id.index()).any(|it| table.symbols[it].name.kind.is_callable());
            code.extend(
                (id == unit.root || !is_inner || unit.handlers().contains(&id)).then_some(id),
            );
        }
        is_declared |= unit.handlers().iter().any(|id| callee.symbols.contains(id));
        let mut pending = Vec::new();
        for &id in code.iter().filter(|_| is_use) {
            let kind = view.graph.kind_of(id)?.unwrap_or(SymbolKind::Module);
            let is_whole = is_value(kind) || kind.is_type() && id == unit.root;
            let extent = if is_whole { Extent::Whole } else { Extent::Heading };
            // What a route's own declaration applies is among its guards.
            pending.extend((kind != SymbolKind::Route).then_some((id, extent)));
            if kind == SymbolKind::Method && !(is_guard && unit.route.is_some()) {
                pending.extend(holder_of(view, id)?.map(|class| (class, Extent::Heading)));
            }
        }
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        while let Some((id, extent)) = pending.pop().filter(|_| !is_declared) {
            let (table, facts) = (view.table_of(id)?, outgoing.decoded.of(view, id.file())?);
            let edges = view.graph.uses_by(id)?;
            let applies = |it: &&Reference| {
                it.within.0 as usize == id.index()
                    && it.usage != Usage::Import
                    && (extent == Extent::Whole
                        || is_in_heading(&table, id, it.at, facts.name(it.name)))
            };
            let is_listed = is_guard && unit.route.is_some() && unit.symbols.contains(&id);
            let hides = view.conventions(&table.path).map(|it| it.hides_later_mixins);
            let mut follows_last_base = false;
            for reference in facts.references.iter().filter(applies) {
                let written = facts.name(reference.name);
                if reference.usage == Usage::Extends && hides.is_some_and(|hides| hides(written)) {
                    follows_last_base = true;
                } else if reference.usage == Usage::Extends && follows_last_base && !is_lenient {
                    hitch = Some("after a base that does not hand calls on to it");
                    continue;
                }
                let is_above = reference.at.line < table.symbols[id.index()].name_start.line;
                let counts = !(is_listed && is_above);
                let exact = edges.iter().filter(|edge| edge.at == reference.at && edge.exact);
                // An attribute may be written with only the start of its class's name.
                let is_shortened = |edge: &Use| {
                    view.table_of(edge.target).is_ok_and(|it| {
                        it.symbols[edge.target.index()]
                            .name
                            .simple()
                            .strip_prefix(written)
                            .is_some_and(|rest| !rest.is_empty())
                    })
                };
                is_declared |= counts
                    && exact.clone().all(is_shortened)
                    && callee.symbols.is_empty()
                    && is_library_name(&facts, reference, &callee.name);
                for edge in exact {
                    is_declared |= counts && callee.symbols.contains(&edge.target);
                    let kind = view.graph.kind_of(edge.target)?.unwrap_or(SymbolKind::Module);
                    let next = match kind {
                        _ if edge.kind == EdgeKind::Extends => Extent::Heading,
                        _ if direct => continue,
                        _ if is_value(kind) || kind == SymbolKind::Type => Extent::Whole,
                        // The class of a parameter applies nothing, but that of an annotation may.
                        _ if kind.is_callable() || kind.is_type() && is_above => Extent::Heading,
                        _ => continue,
                    };
                    if !callee.symbols.contains(&edge.target) && seen.insert((edge.target, next)) {
                        pending.push((edge.target, next));
                        code.extend(kind.is_callable().then_some(edge.target));
                    }
                }
            }
        }
        Ok(Self { code, is_declared, hitch })
    }
}

/// Before the symbol's name, or in its signature.
fn is_in_heading(table: &Table, id: SymbolId, at: Position, name: &str) -> bool {
    let symbol = &table.symbols[id.index()];
    !id.is_top_level()
        && (at < symbol.name_start || words(&symbol.signature).any(|word| word == name))
}

/// Whether the path as written, or as its import spells it out, ends in the name or is its end.
fn is_library_name(facts: &Facts, reference: &Reference, name: &str) -> bool {
    let (mut root, mut parts) = (reference.expr, Vec::new());
    while let Expr::Member { object, name } = facts[root] {
        parts.push(facts.name(name));
        root = object;
    }
    let import = import_behind(facts, root);
    match (import, &facts[root]) {
        (Some(import), _) => {
            parts.extend(import.item.into_iter().chain([import.specifier]).map(|it| facts.name(it)))
        }
        (None, Expr::Free { name, .. }) => parts.push(facts.name(*name)),
        _ => return false,
    }
    parts.reverse();
    let written = dotted(&parts.join("."));
    ends_with_name(&written, name) || import.is_none() && ends_with_name(name, &written)
}

/// A guard is known by how it is written: `Roles(Role.admin)` is `Roles`, and also `Role.admin`.
fn is_named_by(label: &str, name: &str) -> bool {
    // In `guest:admin`, what follows the colon is only a setting.
    let has_setting = !label.contains('(') && !label.contains("::") && !name.contains(':');
    let label = label.split(':').next().filter(|_| has_setting).unwrap_or(label);
    let (label, name) = (Vec::from_iter(words(label)), Vec::from_iter(words(name)));
    !name.is_empty() && label.windows(name.len()).any(|part| part == name)
}

fn has_function(facts: &Facts) -> bool {
    facts
        .scopes
        .iter()
        .any(|scope| scope.kind == ScopeKind::Function && !scope.flags.contains(Flags::SIGNATURE))
        || facts.symbols.iter().any(|symbol| symbol.kind.is_callable())
}
