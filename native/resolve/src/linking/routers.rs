//! The tree of routers, and the ways from a router up to an application.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::wiring::paths;

use super::{AllWires, symbol_of};
use crate::wiring::wires::{Guard, GuardUse, Mount, Prefix, RouterId, Scope, Site};
use crate::{FileId, SymbolRef};

/// A router that is mounted in more ways than this is listed under the first of them.
const MAX_WAYS: usize = 32;
const MAX_DEPTH: usize = 24;
/// Routers that mount one another can be climbed in more ways than there is time for.
const MAX_STEPS: usize = 2000;

#[derive(Default)]
pub(super) struct Routers<'w> {
    /// Leads from each alias towards the id that stands for them all.
    leaders: FxHashMap<RouterId, RouterId>,
    prefixes: FxHashMap<RouterId, (FileId, &'w Prefix)>,
    /// By child.
    mounts: FxHashMap<RouterId, Vec<(FileId, &'w Mount)>>,
    guards: FxHashMap<RouterId, Vec<(FileId, &'w GuardUse)>>,
    /// Those that have routes, or other routers.
    occupied: FxHashSet<RouterId>,
}

/// What a route has gathered on its way up.
#[derive(Clone, Default)]
pub(super) struct Way<'w> {
    pub path: String,
    pub name_prefix: String,
    /// Outermost first.
    pub guards: Vec<&'w Guard>,
    /// The symbols whose code gives it a prefix or a guard.
    pub registrars: Vec<SymbolRef>,
    pub is_mounted: bool,
    /// A test mounts one of its routers.
    pub is_through_test: bool,
    routers: Vec<RouterId>,
    /// Where the route and its routers are made or mounted.
    sites: Vec<(FileId, Site)>,
    /// Where those of its guards are added that have a condition.
    conditional: Vec<(FileId, &'w GuardUse)>,
}

impl Way<'_> {
    /// Whether the route exists only under the condition that the guard is added under.
    pub fn shares_condition_of(&self, guard: &Guard) -> bool {
        let uses = self.conditional.iter().filter(|(_, each)| std::ptr::eq(&each.guard, guard));
        uses.filter_map(|(file, each)| Some((file, each.sure_within.as_ref()?))).any(
            |(file, branch)| {
                self.sites.iter().any(|(other, site)| other == file && branch.contains(&site.at))
            },
        )
    }
}

struct Climb<'w> {
    ways: Vec<Way<'w>>,
    steps: usize,
}

impl<'w> Routers<'w> {
    pub fn new(all: AllWires<'w>) -> Self {
        let mut routers = Self::default();
        for &(one, other) in all.iter().flat_map(|(_, wires)| &wires.aliases) {
            let (one, other) = (routers.leader(one), routers.leader(other));
            if one != other {
                routers.leaders.insert(one, other);
            }
        }
        for (file, wires) in all {
            for prefix in &wires.prefixes {
                let known = routers.prefixes.entry(routers.leader(prefix.router));
                let known = known.or_insert((*file, prefix));
                if known.1.path.is_empty() && known.1.name.is_empty() {
                    *known = (*file, prefix);
                }
            }
            for mount in &wires.mounts {
                routers.mounts.entry(routers.leader(mount.child)).or_default().push((*file, mount));
            }
            for each in &wires.guard_uses {
                if let Scope::Router(router) | Scope::Later(router, _) = each.scope {
                    routers.guards.entry(routers.leader(router)).or_default().push((*file, each));
                }
            }
            let used = wires.routes.iter().map(|route| route.router);
            for router in used.chain(wires.mounts.iter().map(|mount| mount.parent)).flatten() {
                routers.occupied.insert(routers.leader(router));
            }
        }
        routers
    }

    /// There is always at least one. The application's own come before those of tests.
    pub fn ways_up(
        &self,
        router: Option<RouterId>,
        from: (FileId, Site),
        path: &str,
    ) -> Vec<Way<'w>> {
        let start = Way { path: path.to_owned(), ..Way::default() };
        let mut climb = Climb { ways: Vec::new(), steps: 0 };
        self.climb(router, from, start.clone(), &mut climb);
        climb.ways.sort_by_key(|way| way.is_through_test);
        if climb.ways.is_empty() { vec![start] } else { climb.ways }
    }

    fn climb(
        &self,
        router: Option<RouterId>,
        from: (FileId, Site),
        mut way: Way<'w>,
        climb: &mut Climb<'w>,
    ) {
        climb.steps += 1;
        if climb.ways.len() >= MAX_WAYS || climb.steps > MAX_STEPS {
            return;
        }
        way.sites.push(from);
        let Some(router) = router.map(|router| self.leader(router)) else {
            return climb.ways.push(way);
        };
        way.routers.push(router);
        let prefix = self.prefixes.get(&router);
        let class = prefix.and_then(|(_, prefix)| prefix.class).map(|class| self.leader(class));
        let guards =
            class.into_iter().chain([router]).filter_map(|it| self.guards.get(&it)).flatten();
        let guards: Vec<_> = guards.filter(|each| self.applies(each, from, &way.path)).collect();
        way.registrars.extend(guards.iter().map(|(file, each)| symbol_of(*file, each.site)));
        way.guards.splice(0..0, guards.iter().map(|(_, each)| &each.guard));
        way.conditional
            .extend(guards.into_iter().filter(|(_, each)| each.guard.is_conditional).copied());

        way.sites.extend(prefix.map(|(file, prefix)| (*file, prefix.site)));
        way.registrars.extend(prefix.map(|(file, prefix)| symbol_of(*file, prefix.site)));
        let (own_path, own_name) = prefix.map_or(("", ""), |(_, it)| (&it.path, &it.name));
        let is_open = |(_, mount): &&(FileId, &Mount)| {
            way.routers.len() < MAX_DEPTH
                && mount.parent.is_none_or(|parent| !way.routers.contains(&self.leader(parent)))
        };
        let mut mounts: Vec<_> =
            self.mounts.get(&router).into_iter().flatten().filter(is_open).collect();
        mounts.sort_by_key(|(_, mount)| mount.in_test);
        for &&(file, mount) in &mounts {
            let mut way = way.clone();
            let inner = if mount.replaces_path { way.path } else { under(own_path, &way.path) };
            way.path = under(&mount.path, &inner);
            way.name_prefix.insert_str(0, mount.name.as_deref().unwrap_or(own_name));
            way.guards.splice(0..0, &mount.guards);
            way.registrars.push(symbol_of(file, mount.site));
            way.is_mounted = true;
            way.is_through_test |= mount.in_test;
            self.climb(mount.parent, (file, mount.site), way, climb);
        }
        if mounts.is_empty() {
            way.path = under(own_path, &way.path);
            way.name_prefix.insert_str(0, own_name);
            climb.ways.push(way);
        }
    }

    pub fn has_routes(&self, router: RouterId) -> bool {
        self.occupied.contains(&self.leader(router))
    }

    /// Middleware that another file adds may have come first.
    fn applies(
        &self,
        (file, each): &(FileId, &GuardUse),
        from: (FileId, Site),
        path: &str,
    ) -> bool {
        let Scope::Later(_, start) = &each.scope else { return true };
        (*file != from.0 || each.site.at <= from.1.at)
            && starts_with(path, start)
            && each.as_router.is_none_or(|router| !self.has_routes(router))
    }

    fn leader(&self, router: RouterId) -> RouterId {
        let chain = std::iter::successors(Some(router), |each| self.leaders.get(each).copied());
        chain.last().unwrap_or(router)
    }
}

/// By whole parts, unless the start ends in a wildcard.
pub(super) fn starts_with(path: &str, start: &str) -> bool {
    let path = path.trim_start_matches('/');
    match start.rsplit_once('{').filter(|_| start.ends_with("*}")) {
        Some((fixed, _)) => path.starts_with(fixed.trim_start_matches('/')),
        None => (path.strip_prefix(start.trim_matches('/')))
            .is_some_and(|rest| start.len() <= 1 || rest.is_empty() || rest.starts_with('/')),
    }
}

fn under(prefix: &str, path: &str) -> String {
    if prefix.is_empty() { path.to_owned() } else { paths::join(prefix, path) }
}
