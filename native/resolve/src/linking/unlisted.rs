//! The places that serve routes which cannot be listed.

use rustc_hash::FxHashSet;
use shadowgraph_syntax::wiring::paths;

use super::endpoints::{Endpoint, in_force};
use super::routers::{Routers, starts_with};
use super::settings::Settings;
use super::{AllWires, symbol_of};
use crate::wiring::wires::{Guard, RouterId, Scope, Site};
use crate::{FileId, SymbolRef};

pub struct Unlisted {
    /// The symbol in which it stands.
    pub within: SymbolRef,
    pub line: u32,
    /// All of its routes are under this.
    pub path: String,
    /// It is a wrapper that is told a path. Otherwise it hands requests on, as to a library.
    pub is_wrapper: bool,
    pub guards: Vec<Guard>,
}

/// `listed` are the endpoints of the same wires.
pub fn unlisted(all: AllWires, listed: &[Endpoint]) -> Vec<Unlisted> {
    let (routers, settings) = (Routers::new(all), Settings::new(all));
    let reached = |from: (FileId, Site), router: Option<RouterId>, path: &str, own: &[Guard]| {
        let ways = routers.ways_up(router, from, path).into_iter();
        Vec::from_iter(ways.filter(|way| !way.is_through_test).map(|way| {
            Unlisted {
                within: symbol_of(from.0, from.1),
                line: from.1.at.line,
                path: paths::finished(&settings.filled(&way.path), true),
                is_wrapper: false,
                guards: way
                    .guards
                    .iter()
                    .copied()
                    .chain(own)
                    .map(|it| in_force(it, &way, &settings))
                    .collect(),
            }
        }))
    };
    let (mut paths, mut found) =
        (Vec::from_iter(listed.iter().map(|it| it.path.as_str())), Vec::new());
    paths.sort_unstable();
    let has_routes_under = |start: &str| {
        let later = paths[paths.partition_point(|path| *path < start)..].iter();
        later.take_while(|path| path.starts_with(start)).any(|path| starts_with(path, start))
    };
    for (file, wires) in all {
        for route in wires.routes.iter().filter(|route| route.is_wrapped) {
            let places = reached((*file, route.site), route.router, "", &route.guards);
            found.extend(places.into_iter().map(|it| Unlisted { is_wrapper: true, ..it }));
        }
        let middleware = wires.guard_uses.iter().filter(|it| matches!(it.scope, Scope::Later(..)));
        let middleware = FxHashSet::from_iter(middleware.map(|it| it.site.at));
        for mount in wires
            .mounts
            .iter()
            .filter(|it| it.serves && !it.in_test && !routers.has_routes(it.child))
        {
            // What may be middleware is taken for that if it has routes to run before.
            let is_middleware =
                |it: &Unlisted| middleware.contains(&mount.site.at) && has_routes_under(&it.path);
            let places = reached((*file, mount.site), mount.parent, &mount.path, &mount.guards);
            found.extend(places.into_iter().filter(|it| !is_middleware(it)));
        }
    }
    found
}
