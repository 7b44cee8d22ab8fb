//! What a framework reads a file through, and says its findings to.

use rustc_hash::FxHashSet;

use super::shapes::{Shape, Shapes, Slot};
use super::{
    Address, Channel, Code, Event, Framework, Guard, GuardUse, Guarded, Mount, Pointer, Prefix,
    Request, Role, Route, Router, Setting, SpotId, Template, Wiring, flows, paths,
};
use crate::facts::SymbolIndex;
use crate::tree::{Node, NodeId};

pub struct Wirer<'t> {
    /// From the root of the workspace.
    pub path: &'t str,
    pub file: Code<'t>,
    framework: &'static str,
    pub(super) wiring: Wiring,
    /// Parallel to the routes.
    extents: Vec<RouteExtent>,
    /// The spots that make a router.
    pub(super) routers: FxHashSet<SpotId>,
    /// The code that has been given a meaning, with all that is in it.
    claimed: FxHashSet<NodeId>,
}

/// Where a route's symbol is.
#[derive(Clone)]
pub(crate) struct RouteExtent {
    /// In source order.
    pub parts: Vec<NodeId>,
    /// Those of the parts that name a function which is called. The code around the route calls it.
    pub callees: Vec<NodeId>,
    /// The function that it decorates, which keeps its own uses. Its fingerprint covers that too.
    pub handler: Option<NodeId>,
    pub name: NodeId,
}

impl<'t> Wirer<'t> {
    /// The wiring still lacks its spots, of which the set lists those that make a router.
    pub(crate) fn run(
        frameworks: &[&Framework],
        shapes: &'t Shapes,
        root: Node<'t>,
        path: &'t str,
    ) -> (Wiring, Vec<RouteExtent>, FxHashSet<SpotId>) {
        let mut wirer = Self {
            path,
            file: shapes.code(root),
            framework: "",
            wiring: Wiring { is_test: paths::is_test_path(path), ..Wiring::default() },
            extents: Vec::new(),
            routers: FxHashSet::default(),
            claimed: FxHashSet::default(),
        };
        for framework in frameworks {
            wirer.framework = framework.name;
            (framework.read)(&mut wirer);
        }
        flows::follow_routers(&mut wirer);
        (wirer.wiring, wirer.extents, wirer.routers)
    }

    /// In source order, less what has been given a meaning already.
    pub fn all(&self, shape: Shape) -> Vec<Code<'t>> {
        self.file.inside(shape).filter(|each| !self.claimed.contains(&each.node.id)).collect()
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.file.node.source().contains(word)
    }

    /// Keeps later frameworks from reading the code and the strings that are given to it.
    pub fn claim(&mut self, code: Code<'t>) {
        let given = code.arguments().into_iter().chain(code.pairs().into_iter().map(|it| it.1));
        let texts = given.flat_map(Code::elements).filter(|each| each.is_text());
        self.claimed.extend(texts.chain([code]).map(|each| each.node.id));
    }

    /// Declares a route at a call, a decorator, a declaration or the whole file. No method means any.
    pub fn route(
        &mut self,
        at: Code<'t>,
        method: Option<&str>,
        path: impl Into<Template>,
    ) -> &mut Route {
        self.claim(at);
        let own_name = at.raw_slot(Slot::Name).or(at.key());
        let (name, handler) = match at.shape() {
            Some(Shape::Call | Shape::Decorator) => (at.argument(0).or(own_name), at.decorated()),
            Some(Shape::Function | Shape::Assignment) => (own_name, Some(at)),
            _ if at == self.file => (at.node.named_leaves().next().map(|it| at.at(it)), Some(at)),
            _ => (None, None),
        };
        let name = name.unwrap_or(at);
        let parts = match at.shape() {
            // What it is called on may be a whole chain of other routes.
            Some(Shape::Call) => call_parts(at).collect(),
            _ if handler == Some(at) => vec![name.node.id],
            _ => vec![at.node.id],
        };
        let handler_node = handler.map(|handler| handler.node.id);
        let callees = Vec::from_iter(callee_of(at));
        self.extents.push(RouteExtent {
            parts,
            callees,
            handler: handler_node,
            name: name.node.id,
        });
        self.wiring.routes.push_mut(Route {
            symbol: SymbolIndex::MODULE,
            spot: name.spot(),
            framework: self.framework.to_owned(),
            router: None,
            method: method.map(str::to_ascii_uppercase),
            path: path.into(),
            name: None,
            handlers: Vec::from_iter(handler.map(Code::declared)),
            extras: Vec::new(),
            actions: Vec::new(),
            guards: Vec::new(),
            lifts: Vec::new(),
            tokens: Vec::new(),
            trims_slash: true,
            needs_mount: false,
        })
    }

    /// Makes other calls in its chain, or the blocks of calls, part of the last route.
    pub fn extend_route(&mut self, more: impl IntoIterator<Item = Code<'t>>) {
        let Some(extent) = self.extents.last_mut() else { return };
        for code in more {
            extent.callees.extend(callee_of(code));
            match code.is(Shape::Call) {
                true => extent.parts.extend(call_parts(code)),
                false => extent.parts.push(code.node.id),
            }
        }
        extent.parts.sort_unstable();
        extent.parts.dedup();
    }

    /// Says that the expression makes a router, whose routes are also those of `parent`.
    pub fn group(
        &mut self,
        at: Code<'t>,
        parent: Option<Router>,
        path: impl Into<Template>,
    ) -> &mut Prefix {
        self.routers.insert(at.spot());
        if parent.is_some() {
            self.mount(at, parent, at.router(), "");
        }
        self.prefix(at, at.router(), path)
    }

    /// Gives a prefix to a router that exists anyway, such as a class.
    pub fn prefix(
        &mut self,
        at: Code<'t>,
        router: Router,
        path: impl Into<Template>,
    ) -> &mut Prefix {
        self.claim(at);
        let prefix =
            Prefix { router, spot: at.spot(), path: path.into(), name: String::new(), class: None };
        self.wiring.prefixes.push_mut(prefix)
    }

    pub fn mount(
        &mut self,
        at: Code<'t>,
        parent: Option<Router>,
        child: Router,
        path: impl Into<Template>,
    ) -> &mut Mount {
        self.claim(at);
        self.wiring.mounts.push_mut(Mount {
            spot: at.spot(),
            parent,
            child,
            path: path.into(),
            name: None,
            replaces_path: false,
            serves: false,
            guards: Vec::new(),
        })
    }

    /// Mounts something that serves requests, though it may be a library's or no router at all.
    pub fn hand_over(
        &mut self,
        at: Code<'t>,
        parent: Option<Router>,
        child: Router,
        path: impl Into<Template>,
    ) -> &mut Mount {
        let mount = self.mount(at, parent, child, path);
        mount.serves = true;
        mount
    }

    /// Says that the call gives the router that it is called on.
    pub fn chain(&mut self, call: Code<'t>) {
        if let Some(receiver) = call.receiver() {
            self.routers.insert(call.spot());
            self.alias(call.router(), receiver.router());
        }
    }

    pub fn alias(&mut self, one: Router, other: Router) {
        self.wiring.aliases.push((one, other));
    }

    /// Whether [`Self::group`] or [`Self::chain`] has been told of it.
    pub fn is_router(&self, code: Code) -> bool {
        code.shapes.known_spot(code.node).is_some_and(|spot| self.routers.contains(&spot))
    }

    /// For a guard on a handler, `at` is that function or class.
    pub fn guard(&mut self, at: Code<'t>, on: Guarded, guard: Guard) {
        self.wiring.guard_uses.push(GuardUse { spot: at.spot(), on, guard, sure_within: None });
    }

    /// For a guard that the framework runs only if some test passes.
    pub fn guard_sometimes(&mut self, at: Code<'t>, on: Guarded, guard: Guard) {
        let sure_within = Some(Default::default());
        self.wiring.guard_uses.push(GuardUse { spot: at.spot(), on, guard, sure_within });
    }

    pub fn guard_handler(&mut self, handler: Code<'t>, guard: Guard) {
        self.guard(handler, Guarded::Handler { only: Vec::new(), except: Vec::new() }, guard);
    }

    pub fn request(&mut self, at: Code<'t>, method: Option<&str>, address: Address) {
        self.claim(at);
        let (spot, method) = (at.spot(), method.map(str::to_ascii_uppercase));
        self.wiring.requests.push(Request { spot, method, address });
    }

    pub fn send(&mut self, at: Code<'t>, channel: Channel) {
        self.wiring.events.push(Event { spot: at.spot(), channel, listener: None });
    }

    /// A listener that is written in place is part of the symbol around it.
    pub fn listen(&mut self, channel: Channel, listener: Code<'t>) {
        let pointer = listener.pointer().unwrap_or(listener.declared());
        self.listen_with(listener, channel, pointer);
    }

    pub fn listen_with(&mut self, at: Code<'t>, channel: Channel, listener: Pointer) {
        self.wiring.events.push(Event { spot: at.spot(), channel, listener: Some(listener) });
    }

    /// Says that a path which uses a value of this name, wherever it is, may have this text there.
    pub fn setting(&mut self, at: Code<'t>, name: &str, text: String) {
        self.wiring.settings.push(Setting { spot: at.spot(), name: name.to_owned(), text });
    }

    pub fn role(&mut self, code: Pointer, role: Role) {
        self.wiring.roles.push((code, role));
    }

    /// Gives the role to the symbol that is declared there, or in which that stands.
    pub fn mark(&mut self, code: Code<'t>, role: Role) {
        self.role(code.declared(), role);
    }
}

fn call_parts(call: Code) -> impl Iterator<Item = NodeId> {
    let slots = [Slot::Name, Slot::Arguments].into_iter();
    slots.filter_map(move |slot| Some(call.raw_slot(slot)?.node.id))
}

fn callee_of(call: Code) -> Option<NodeId> {
    Some(call.raw_slot(Slot::Name).filter(|_| call.is(Shape::Call))?.node.id)
}
