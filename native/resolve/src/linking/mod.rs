//! Joins the wires of all files: gives each route its full path and its guards, and connects
//! requests to routes, and events to listeners.
//!
//! The result depends on nothing but the wires and their order, so it is the same after an update
//! as after a cold index.

mod addresses;
mod endpoints;
mod events;
mod requests;
mod routers;
mod settings;
mod unlisted;

use shadowgraph_syntax::text::Position;

pub use self::endpoints::{Endpoint, endpoints};
pub use self::unlisted::{Unlisted, unlisted};
use crate::wiring::wires::Site;
use crate::{Edge, EdgeKind, FileId, SymbolRef, Wires};

/// The wires of every file that has any, in the order of their paths.
pub type AllWires<'w> = &'w [(FileId, Wires)];

#[derive(Default)]
pub struct Links {
    /// The full name of each route's symbol.
    pub names: Vec<(SymbolRef, String)>,
    pub edges: Vec<Edge>,
    /// Requests whose address is not known, or is that of no route.
    pub strays: Vec<Stray>,
}

pub struct Stray {
    pub source: SymbolRef,
    pub at: Position,
    /// It says where it goes, though no route is there. That may be a page, or another server.
    pub has_address: bool,
}

pub fn link(all: AllWires) -> Links {
    let mut links = Links::default();
    let endpoints = endpoints(all);
    for same_route in endpoints.chunk_by(|left, right| left.route == right.route) {
        links.names.push((same_route[0].route, same_route[0].symbol_name.clone()));
        let mut inherited: Vec<_> = same_route.iter().flat_map(Endpoint::inherited_code).collect();
        inherited.sort_unstable_by_key(|&(guard, is_sure)| (guard, !is_sure));
        inherited.dedup_by_key(|(guard, _)| *guard);
        let Endpoint { route, at, .. } = same_route[0];
        let edges = inherited
            .into_iter()
            .map(|(guard, is_sure)| edge(route, guard, EdgeKind::Calls, is_sure, at));
        links.edges.extend(edges);
    }
    requests::connect(all, &endpoints, &mut links);
    events::connect(all, &mut links);
    links
}

fn edge(source: SymbolRef, target: SymbolRef, kind: EdgeKind, exact: bool, at: Position) -> Edge {
    Edge { source, target, kind, exact, at, spelling: None, is_callee: false, dispatches: true }
}

fn symbol_of(file: FileId, site: Site) -> SymbolRef {
    SymbolRef { file, index: site.within }
}
