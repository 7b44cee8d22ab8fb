//! Resolves the names in a file's wiring. What joins the wires of all files is in `linking`.

mod pointers;
mod routers;
mod texts;
pub mod wires;

use shadowgraph_syntax::facts::{ExprId, SymbolIndex};
use shadowgraph_syntax::wiring::{
    self as written, Channel, Guarded, Pointer, SpotId, Wiring, paths,
};

use self::wires::{
    Address, Event, Guard, GuardUse, Mount, Prefix, Request, Route, RouterId, Scope, Served, Site,
    Wires,
};
use crate::core::Resolver;
use crate::core::ty::In;
use crate::{Edge, EdgeKind, Key, Resolution, SymbolRef};

struct Reader<'r, 'a> {
    cx: &'r mut Resolver<'a>,
    wiring: &'a Wiring,
    wires: Wires,
}

pub(crate) fn resolve(cx: &mut Resolver, resolution: &mut Resolution) {
    let Some(wiring) = cx.facts(cx.origin).wiring.as_deref() else { return };
    let mut reader = Reader { cx, wiring, wires: Wires::default() };
    for route in &wiring.routes {
        reader.add_route(route, resolution);
    }
    reader.add_routers();
    wiring.guard_uses.iter().for_each(|each| reader.add_guard_use(each));
    wiring.requests.iter().for_each(|each| reader.add_request(each));
    wiring.events.iter().for_each(|each| reader.add_event(each));
    for (pointer, role) in &wiring.roles {
        let symbols = reader.code(pointer);
        reader.wires.roles.extend(symbols.into_iter().map(|symbol| (symbol, *role)));
    }
    let settings = wiring.settings.iter().filter(|_| !wiring.is_test);
    reader.wires.settings = settings.map(|it| (it.name.clone(), it.text.clone())).collect();
    resolution.wires = reader.wires;
}

impl<'a> Reader<'_, 'a> {
    fn add_route(&mut self, route: &'a written::Route, resolution: &mut Resolution) {
        let site = Site { within: route.symbol, ..self.site(route.spot) };
        let served = self.served(route);
        let guards = self.guards(&route.guards);
        let extras: Vec<_> = route.extras.iter().flat_map(|extra| self.code(extra)).collect();
        let handlers = served.iter().flat_map(|each| &each.handlers);
        for &target in handlers.chain(guards.iter().flat_map(|it| &it.code)).chain(&extras) {
            add_call(resolution, self.symbol(route.symbol), target, site);
        }
        let is_wrapped = self.is_parameter(&route.path);
        let route = Route {
            site,
            framework: route.framework.clone(),
            router: route.router.as_ref().and_then(|router| self.router(router)),
            method: route.method.clone(),
            path: self.path(&route.path),
            name: route.name.clone(),
            classes: route.handlers.iter().flat_map(|it| self.classes_of(it)).collect(),
            served: if is_wrapped { Vec::new() } else { served },
            guards,
            lifts: route.lifts.clone(),
            tokens: route.tokens.clone(),
            trims_slash: route.trims_slash,
            needs_mount: route.needs_mount,
            is_wrapped,
        };
        self.wires.routes.push(route);
    }

    fn served(&mut self, route: &'a written::Route) -> Vec<Served> {
        let mut handlers: Vec<_> = route.handlers.iter().flat_map(|it| self.code(it)).collect();
        handlers.dedup();
        // The class may have the method from a library.
        if let (true, [Pointer::Member(class, _)]) = (handlers.is_empty(), &*route.handlers) {
            handlers = self.code_at(*class);
        }
        let class = match route.handlers.first() {
            Some(Pointer::Value(class)) if !route.actions.is_empty() => *class,
            first => {
                let member = first.and_then(|pointer| self.member_name(pointer));
                return vec![Served { method: route.method.clone(), member, handlers }];
            }
        };
        let serve = |action: &'a written::Action| {
            let own = self.method(class, &action.member);
            let is_there = !own.is_empty() || self.inherits_from(class, &action.given_by);
            let (method, member) = (Some(action.method.clone()), Some(action.member.clone()));
            is_there.then(|| Served { method, member, handlers: [own, handlers.clone()].concat() })
        };
        route.actions.iter().filter_map(serve).collect()
    }

    fn add_routers(&mut self) {
        for (one, other) in &self.wiring.aliases {
            let pair = self.router(one).zip(self.router(other));
            self.wires.aliases.extend(pair.filter(|(one, other)| one != other));
        }
        for prefix in &self.wiring.prefixes {
            let Some(router) = self.router(&prefix.router) else { continue };
            let (site, path) = (self.site(prefix.spot), self.path(&prefix.path));
            let class = prefix.class.as_ref().and_then(|class| self.router(class));
            self.wires.prefixes.push(Prefix {
                site,
                router,
                path,
                name: prefix.name.clone(),
                class,
            });
        }
        for mount in &self.wiring.mounts {
            let mut children = self.routers(&mount.child);
            if children.is_empty() && mount.serves {
                children.push(RouterId::UNREAD);
            }
            for child in children {
                let mount = Mount {
                    site: self.site(mount.spot),
                    parent: mount.parent.as_ref().and_then(|parent| self.router(parent)),
                    child,
                    path: self.path(&mount.path),
                    name: mount.name.clone(),
                    replaces_path: mount.replaces_path,
                    serves: mount.serves,
                    in_test: self.wiring.is_test,
                    guards: self.guards(&mount.guards),
                };
                self.wires.mounts.push(mount);
            }
        }
    }

    fn add_guard_use(&mut self, written: &'a written::GuardUse) {
        let site = self.site(written.spot);
        let scope = match &written.on {
            Guarded::Router(router) => self.router(router).map(Scope::Router),
            Guarded::Alias => Some(Scope::Alias),
            Guarded::Later(router, path) => {
                self.router(router).map(|it| Scope::Later(it, self.path(path)))
            }
            Guarded::Listed(list) => Some(Scope::Listed(list.clone())),
            Guarded::Handler { only, except } | Guarded::Exempt { only, except } => {
                let exempts = matches!(written.on, Guarded::Exempt { .. });
                Some(Scope::Handler { only: only.clone(), except: except.clone(), exempts })
            }
        };
        let Some(scope) = scope else { return };
        // What is given to a router as middleware may turn out to be another router.
        let as_router = match (&scope, &written.guard.code) {
            (Scope::Later(..), Some(Pointer::Value(spot))) => {
                self.router(&written::Router::Value(*spot))
            }
            _ => None,
        };
        for mut guard in self.guards(std::slice::from_ref(&written.guard)) {
            let (scope, sure_within) = (scope.clone(), written.sure_within.clone());
            guard.is_conditional = sure_within.is_some();
            self.wires.guard_uses.push(GuardUse { site, scope, guard, sure_within, as_router });
        }
    }

    fn add_request(&mut self, request: &'a written::Request) {
        let address = match &request.address {
            written::Address::Path(text) => Address::Path(self.text(text)),
            written::Address::Mention(text) => Address::Mention(self.text(text)),
            written::Address::Name(text) => Address::Name(self.text(text)),
            written::Address::Unknown => Address::Unknown,
        };
        let (site, method) = (self.site(request.spot), request.method.clone());
        self.wires.requests.push(Request { site, method, address });
    }

    fn add_event(&mut self, event: &'a written::Event) {
        let (channel, senders) = match &event.channel {
            Channel::Name(name) => {
                let name = self.literal(name).map(|it| Key::new(&[self.cx.lookup.family(), &it]));
                (name.map(|key| RouterId(key.0)), Vec::new())
            }
            Channel::Setting(name) => (Some(RouterId(Key::new(&["setting", name]).0)), Vec::new()),
            Channel::Object(spot) => (self.router(&written::Router::Value(*spot)), Vec::new()),
            Channel::Class(spot) => (None, self.code_at(*spot)),
        };
        let listeners = event.listener.as_ref().map(|listener| self.code(listener));
        if channel.is_some() || !senders.is_empty() {
            let site = self.site(event.spot);
            let is_read = matches!(event.channel, Channel::Setting(_));
            self.wires.events.push(Event { site, channel, is_read, senders, listeners });
        }
    }

    fn guards(&mut self, guards: &'a [written::Guard]) -> Vec<Guard> {
        let mut found = Vec::new();
        for written::Guard { label, code } in guards {
            let code = code.as_ref().map_or_else(Vec::new, |pointer| self.code(pointer));
            if label.is_empty() {
                let named = |symbol| Guard {
                    label: self.name_of(symbol),
                    code: vec![symbol],
                    is_conditional: false,
                };
                found.extend(code.into_iter().map(named));
            } else {
                found.push(Guard { label: label.clone(), code, is_conditional: false });
            }
        }
        found
    }

    fn path(&mut self, template: &'a written::Template) -> String {
        paths::canonical(&self.outline(template))
    }

    fn name_of(&self, symbol: SymbolRef) -> String {
        let facts = self.cx.facts(symbol.file);
        facts.name(facts[symbol.index].name).to_owned()
    }

    fn site(&self, spot: SpotId) -> Site {
        let spot = self.wiring.spot(spot);
        Site { within: spot.within, at: spot.at }
    }

    fn expr(&self, spot: SpotId) -> In<ExprId> {
        In { file: self.cx.origin, id: self.wiring.spot(spot).expr }
    }

    fn symbol(&self, index: SymbolIndex) -> SymbolRef {
        SymbolRef { file: self.cx.origin, index }
    }
}

/// A route runs what it names, so an edge that is there already becomes a call.
fn add_call(resolution: &mut Resolution, source: SymbolRef, target: SymbolRef, site: Site) {
    let is_it = |edge: &&mut Edge| edge.source == source && edge.target == target;
    match resolution.edges.iter_mut().find(is_it) {
        Some(edge) if edge.kind == EdgeKind::References => edge.kind = EdgeKind::Calls,
        Some(_) => {}
        None => resolution.edges.push(Edge {
            source,
            target,
            kind: EdgeKind::Calls,
            exact: true,
            at: site.at,
            spelling: None,
            is_callee: false,
            dispatches: true,
        }),
    }
}
