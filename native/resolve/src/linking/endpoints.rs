//! Each method and full path that a route serves.

use rustc_hash::FxHashMap;
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::wiring::{NO_GUARDS, paths};

use super::routers::{Routers, Way};
use super::settings::Settings;
use super::{AllWires, symbol_of};
use crate::wiring::wires::{Guard, GuardUse, Route, Scope, Served};
use crate::{FileId, SymbolRef};

pub struct Endpoint<'w> {
    pub route: SymbolRef,
    pub framework: &'w str,
    /// None for any.
    pub method: Option<&'w str>,
    pub path: String,
    pub name: Option<String>,
    pub handlers: &'w [SymbolRef],
    /// Outermost first.
    pub guards: Vec<Guard>,
    /// The symbols whose code gives it a prefix or a guard.
    pub registrars: Vec<SymbolRef>,
    /// False if nothing mounts it though something must, or its handler serves no method.
    pub is_served: bool,
    /// Only a test mounts it at this path. The application has it at another.
    pub is_remounted: bool,
    /// False if its path starts with a value that is not known, and is shown as a parameter.
    pub has_known_start: bool,
    pub(super) symbol_name: String,
    pub(super) at: Position,
    own_guards: &'w [Guard],
}

/// By the function or class that they are on.
type HandlerGuards<'w> = FxHashMap<SymbolRef, Vec<&'w GuardUse>>;

/// Those of one route stand together.
pub fn endpoints(all: AllWires<'_>) -> Vec<Endpoint<'_>> {
    let (routers, settings) = (Routers::new(all), Settings::new(all));
    let mut on_handlers = HandlerGuards::default();
    for (file, wires) in all {
        for each in wires
            .guard_uses
            .iter()
            .filter(|it| matches!(it.scope, Scope::Handler { .. } | Scope::Listed(_)))
        {
            on_handlers.entry(symbol_of(*file, each.site)).or_default().push(each);
        }
    }
    let mut found = Vec::new();
    for (file, route) in all.iter().flat_map(|(file, it)| it.routes.iter().map(move |r| (*file, r)))
    {
        let first = found.len();
        let ways = routers.ways_up(route.router, (file, route.site), &route.path);
        let is_in_application = ways.iter().any(|way| !way.is_through_test);
        for mut way in ways {
            let has_known_start = settings.knows_start_of(&way.path);
            way.path = settings.filled(&way.path);
            way.guards.retain(|guard| !route.lifts.iter().any(|lift| lifts(lift, guard)));
            let served = route.served.iter().map(Some);
            for served in served.chain(route.served.is_empty().then_some(None)) {
                let mut next = Endpoint::new(file, route, served, &way);
                let mut guards = way.guards.iter().copied().chain(&route.guards).collect();
                add_handler_guards(&mut guards, route, served, &on_handlers);
                next.guards = guards.into_iter().map(|it| in_force(it, &way, &settings)).collect();
                next.has_known_start = has_known_start;
                next.is_remounted = is_in_application && way.is_through_test;
                let is_same = |it: &Endpoint| (it.method, &it.path) == (next.method, &next.path);
                if !found[first..].iter().any(is_same) {
                    found.push(next);
                }
            }
        }
    }
    found
}

impl<'w> Endpoint<'w> {
    fn new(file: FileId, route: &'w Route, served: Option<&'w Served>, way: &Way<'w>) -> Self {
        let replace = |path: String, (token, text): &(String, String)| path.replace(token, text);
        let path = route.tokens.iter().fold(way.path.clone(), replace);
        let path = paths::finished(&path, route.trims_slash);
        Self {
            route: symbol_of(file, route.site),
            framework: &route.framework,
            method: served.and_then(|served| served.method.as_deref()),
            symbol_name: paths::route_name(route.method.as_deref(), &path),
            path,
            name: route.name.as_ref().map(|name| format!("{}{name}", way.name_prefix)),
            handlers: served.map_or(&[], |served| &served.handlers),
            guards: Vec::new(),
            is_remounted: false,
            has_known_start: true,
            registrars: way.registrars.clone(),
            is_served: served.is_some() && (way.is_mounted || !route.needs_mount),
            at: route.site.at,
            own_guards: &route.guards,
        }
    }

    /// The code of the guards that its own declaration does not name, and whether it surely runs.
    pub(super) fn inherited_code(&self) -> impl Iterator<Item = (SymbolRef, bool)> {
        let inherited = self.guards.iter().filter(|guard| !self.own_guards.contains(guard));
        inherited.flat_map(|guard| guard.code.iter().map(|&code| (code, !guard.is_conditional)))
    }
}

/// The guard as it applies to a route that has come this way.
pub(super) fn in_force(guard: &Guard, way: &Way, settings: &Settings) -> Guard {
    let is_conditional = guard.is_conditional && !way.shares_condition_of(guard);
    Guard { is_conditional, ..settings.with_code(guard) }
}

fn add_handler_guards<'w>(
    guards: &mut Vec<&'w Guard>,
    route: &Route,
    served: Option<&Served>,
    on_handlers: &HandlerGuards<'w>,
) {
    let Some(served) = served else { return };
    let is_listed = |names: &[String]| served.member.as_ref().is_some_and(|it| names.contains(it));
    let holders = route.classes.iter().rev().chain(&served.handlers);
    let mut lists: Vec<(&String, &Guard)> = Vec::new();
    for own in holders.filter_map(|holder| on_handlers.get(holder)) {
        lists.retain(|(list, _)| {
            !own.iter().any(|it| matches!(&it.scope, Scope::Listed(name) if name == *list))
        });
        for each in own {
            match &each.scope {
                Scope::Listed(list) if !route.lifts.contains(list) => {
                    lists.push((list, &each.guard))
                }
                Scope::Handler { only, except, exempts }
                    if (only.is_empty() || is_listed(only)) && !is_listed(except) =>
                {
                    let is_lifted =
                        |guard: &Guard| *exempts && guard.label.starts_with(&each.guard.label);
                    guards.retain(|guard| !is_lifted(guard) && guard.label != each.guard.label);
                    let is_kept =
                        !exempts && !route.lifts.iter().any(|lift| lifts(lift, &each.guard));
                    guards.extend(is_kept.then_some(&each.guard));
                }
                _ => {}
            }
        }
    }
    guards
        .extend(lists.into_iter().map(|(_, guard)| guard).filter(|guard| guard.label != NO_GUARDS));
}

fn lifts(lift: &str, guard: &Guard) -> bool {
    let name = guard.label.split(['(', ':']).next().unwrap_or_default();
    lift.strip_prefix('*').map_or(lift == name || lift == guard.label, |part| name.contains(part))
}
