//! axum.

use shadowgraph_syntax::wiring::{Code, Framework, Guard, Shape, Wirer};

use crate::web::method_named;

pub static AXUM: Framework = Framework { name: "axum", signs: &["axum", "Router::new()"], read };

const LAYERS: [&str; 2] = ["layer", "route_layer"];

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        let router = call.receiver().map(Code::router);
        match (call.name(), &*call.arguments()) {
            ("new", []) if call.text().contains("Router") => _ = wirer.group(call, None, ""),
            ("route", &[path, handlers]) => read_route(wirer, call, path, handlers),
            ("nest" | "nest_service", &[path, child]) => {
                wirer.hand_over(call, router, child.router(), path.template());
                wirer.chain(call);
            }
            ("merge", &[child]) => {
                wirer.mount(call, router, child.router(), "");
                wirer.chain(call);
            }
            // A layer wraps the routes that are there by then, and no later ones.
            (name, &[layer]) if LAYERS.contains(&name) => {
                let Some(inner) = router else { continue };
                wirer.group(call, None, "");
                wirer.mount(call, Some(call.router()), inner, "").guards = guards(layer);
            }
            ("with_state" | "fallback" | "fallback_service" | "clone" | "route_service", _) => {
                wirer.chain(call)
            }
            _ => {}
        }
    }
}

/// `route("/books", get(list).post(add))`
fn read_route<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, path: Code<'t>, handlers: Code<'t>) {
    let mut layers = Vec::new();
    for each in std::iter::once(handlers).chain(handlers.earlier_calls()) {
        let Some(given) = each.argument(0) else { continue };
        let method = method_named(each.name());
        if each.is_named(&LAYERS) {
            layers.push(guard(given));
        } else if method.is_some() || each.name() == "any" {
            let at = if handlers.receiver().is_some() { each } else { call };
            let route = wirer.route(at, method, path.template());
            (route.router, route.guards) = (call.receiver().map(Code::router), layers.clone());
            route.handlers.extend(given.pointer());
        }
    }
    wirer.claim(call);
    wirer.chain(call);
}

/// A `ServiceBuilder` holds several layers, the outermost first.
fn guards(layer: Code) -> Vec<Guard> {
    let chain = std::iter::once(layer).chain(layer.earlier_calls());
    let mut inner: Vec<Code> =
        chain.filter(|it| it.name() == "layer").filter_map(|it| it.argument(0)).collect();
    inner.reverse();
    if inner.is_empty() { vec![guard(layer)] } else { inner.into_iter().map(guard).collect() }
}

/// `from_fn(auth)` goes by the name of its function.
fn guard(layer: Code) -> Guard {
    let function = layer.arguments().pop().filter(|_| layer.name().starts_with("from_fn"));
    function.unwrap_or(layer).guard()
}
