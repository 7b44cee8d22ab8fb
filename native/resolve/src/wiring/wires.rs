//! One file's wiring, with its names resolved.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use shadowgraph_syntax::facts::SymbolIndex;
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::wiring::Role;

use crate::SymbolRef;

/// Stands in an address for a value that is not known.
pub(crate) const UNKNOWN: char = '\u{1}';

/// Stands in a route's path on both sides of the name of a value that its file cannot tell.
pub(crate) const UNSET: char = '\u{e000}';

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Wires {
    pub(crate) routes: Vec<Route>,
    pub(crate) prefixes: Vec<Prefix>,
    pub(crate) mounts: Vec<Mount>,
    pub(crate) aliases: Vec<(RouterId, RouterId)>,
    pub(crate) guard_uses: Vec<GuardUse>,
    pub(crate) requests: Vec<Request>,
    pub(crate) events: Vec<Event>,
    /// Names, and the text that they are given.
    pub(crate) settings: Vec<(String, String)>,
    pub roles: Vec<(SymbolRef, Role)>,
}

/// A hash of where a router, or a signal, is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RouterId(pub u64);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub within: SymbolIndex,
    pub at: Position,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Route {
    /// It is within the route's own symbol.
    pub site: Site,
    pub framework: String,
    pub router: Option<RouterId>,
    pub method: Option<String>,
    pub path: String,
    pub name: Option<String>,
    pub served: Vec<Served>,
    /// The class of its handler with the bases of that, nearest first.
    pub classes: Vec<SymbolRef>,
    pub guards: Vec<Guard>,
    pub lifts: Vec<String>,
    pub tokens: Vec<(String, String)>,
    pub trims_slash: bool,
    pub needs_mount: bool,
    /// It stands in a wrapper, whose callers give the path.
    pub is_wrapped: bool,
}

/// One HTTP method of a route.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Served {
    pub method: Option<String>,
    /// The name of the handler in its class.
    pub member: Option<String>,
    pub handlers: Vec<SymbolRef>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub label: String,
    pub code: Vec<SymbolRef>,
    /// It may not be in force.
    pub is_conditional: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prefix {
    pub site: Site,
    pub router: RouterId,
    pub path: String,
    pub name: String,
    pub class: Option<RouterId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mount {
    pub site: Site,
    pub parent: Option<RouterId>,
    pub child: RouterId,
    pub path: String,
    pub name: Option<String>,
    pub replaces_path: bool,
    pub serves: bool,
    pub in_test: bool,
    pub guards: Vec<Guard>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GuardUse {
    pub site: Site,
    pub scope: Scope,
    pub guard: Guard,
    /// The code for whose routes a conditional guard is sure to be in force.
    pub sure_within: Option<Range<Position>>,
    /// If this has routes, it is no guard.
    pub as_router: Option<RouterId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scope {
    Router(RouterId),
    Later(RouterId, String),
    Alias,
    /// The class that the site is within, by a list of this name.
    Listed(String),
    /// The symbol that the site is within.
    Handler {
        only: Vec<String>,
        except: Vec<String>,
        exempts: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub site: Site,
    pub method: Option<String>,
    pub address: Address,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Address {
    Path(String),
    Mention(String),
    Name(String),
    Unknown,
}

impl RouterId {
    /// Stands for each one that is a library's, or is not known.
    pub const UNREAD: Self = Self(0);
}

impl Address {
    /// Whether a client is given it.
    pub fn is_sent(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Unknown)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub site: Site,
    pub channel: Option<RouterId>,
    /// It is that of a setting, so nothing is called.
    pub is_read: bool,
    /// Symbols whose every use may send it.
    pub senders: Vec<SymbolRef>,
    /// None where it is sent.
    pub listeners: Option<Vec<SymbolRef>>,
}

impl Wires {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Where each request and event was and is, if nothing else differs in the `later` wires. The
    /// links are then the same, but for their places.
    pub fn shifts_to(&self, later: &Self) -> Option<Vec<(Position, Position)>> {
        let mut moved = self.clone();
        let requests = moved
            .requests
            .iter_mut()
            .zip(&later.requests)
            .map(|(old, new)| (&mut old.site, new.site));
        let events =
            moved.events.iter_mut().zip(&later.events).map(|(old, new)| (&mut old.site, new.site));
        let shift =
            |(old, new): (&mut Site, Site)| (std::mem::replace(&mut old.at, new.at), new.at);
        let mut shifts = Vec::from_iter(requests.chain(events).map(shift));
        shifts.sort_unstable();
        // Those that shared a place or a line are stored as one, so they must stay together.
        let keeps_company =
            shifts.iter().zip(shifts.iter().skip(1)).all(|((old, new), (next_old, next_new))| {
                old.cmp(next_old) == new.cmp(next_new)
                    && (old.line == next_old.line) == (new.line == next_new.line)
            });
        (keeps_company && !self.serves() && moved == *later).then_some(shifts)
    }

    /// Whether it has a say in which routes there are.
    pub fn serves(&self) -> bool {
        !(self.routes.is_empty() && self.prefixes.is_empty() && self.mounts.is_empty())
    }
}
