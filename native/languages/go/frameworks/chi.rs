//! chi.

use shadowgraph_syntax::wiring::{Code, Framework, Guarded, Router, Shape, Template, Wirer};

use crate::web::{is_route_path, may_be_function, method_in, method_named};

pub static CHI: Framework =
    Framework { name: "chi", signs: &["go-chi/chi", "outer.Get(\"/", "outer.Post(\"/"], read };

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        read_call(wirer, call);
    }
}

fn read_call<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) -> Option<()> {
    let router = call.receiver()?.router();
    let (method, path, handler) = match (call.name(), &*call.arguments()) {
        ("Route", &[path, inner]) => return add_group(wirer, call, path.template(), inner),
        ("Group", &[inner]) => return add_group(wirer, call, Template::default(), inner),
        ("Mount", &[path, child]) => {
            wirer.hand_over(call, Some(router), child.router(), path.template());
            return None;
        }
        (name @ ("Use" | "With"), guards) => {
            let on = if name == "With" {
                wirer.group(call, Some(router), "").router.clone()
            } else {
                router
            };
            guards.iter().for_each(|it| wirer.guard(call, Guarded::Router(on.clone()), it.guard()));
            return None;
        }
        ("Handle" | "HandleFunc", &[path, handler]) => (None, path, handler),
        ("Method" | "MethodFunc", &[method, path, handler]) => (method_in(method), path, handler),
        (name, &[path, handler]) => (Some(method_named(name)?), path, handler),
        _ => return None,
    };
    if is_route_path(path) && may_be_function(handler) {
        let route = wirer.route(call, method, path.template());
        route.router = Some(router);
        route.handlers.extend(handler.pointer());
    }
    Some(())
}

/// The function is given the group.
fn add_group<'t>(
    wirer: &mut Wirer<'t>,
    call: Code<'t>,
    path: Template,
    inner: Code<'t>,
) -> Option<()> {
    wirer.group(call, Some(call.receiver()?.router()), path);
    wirer.alias(Router::Parameter(inner.spot(), 0), call.router());
    Some(())
}
