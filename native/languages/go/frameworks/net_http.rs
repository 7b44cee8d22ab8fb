//! The standard library's `ServeMux`, and gorilla/mux, which extends its methods.

use shadowgraph_syntax::wiring::{Code, Framework, Guard, Guarded, Shape, Template, Wirer};

use crate::web::{may_be_function, method_in, method_named};

pub static NET_HTTP: Framework =
    Framework { name: "net/http", signs: &[".HandleFunc(", ".Handle(", "gorilla/mux"], read };

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        let Some(router) = call.receiver() else { continue };
        match (call.name(), &*call.arguments()) {
            ("Handle" | "HandleFunc", &[pattern, handler]) if may_be_function(handler) => {
                read_pattern(wirer, call, router, pattern, handler)
            }
            ("PathPrefix", &[path]) => {
                wirer.group(call, Some(router.router()), path.template());
            }
            ("Subrouter", []) => wirer.chain(call),
            ("Use", guards) => guards
                .iter()
                .for_each(|it| wirer.guard(call, Guarded::Router(router.router()), it.guard())),
            _ => {}
        }
    }
}

fn read_pattern<'t>(
    wirer: &mut Wirer<'t>,
    call: Code<'t>,
    router: Code<'t>,
    pattern: Code<'t>,
    handler: Code<'t>,
) {
    if !pattern.text().contains('/') && !pattern.is_reference() {
        return;
    }
    let wrappers = std::iter::successors(Some(handler), |it| it.arguments().last().copied());
    let wrappers: Vec<Code> =
        wrappers.filter(|it| it.is(Shape::Call) && it.argument(0).is_some()).collect();
    if let Some(stripping) = wrappers.iter().find(|it| it.name() == "StripPrefix")
        && let [prefix, child] = *stripping.arguments()
    {
        wirer.mount(call, Some(router.router()), child.router(), prefix.template());
    }
    let outline = pattern.template().outline();
    let written = outline.split_once(' ').and_then(|(method, _)| method_named(method));
    let mut path: Template =
        pattern.template().map_text(|text| text.rsplit(' ').next().unwrap_or(text).to_owned());
    let chosen = call.later_calls().find(|it| it.name() == "Methods");
    // For a `ServeMux`, a pattern that ends in a slash takes all that is under it.
    if outline.ends_with('/') && chosen.is_none() && !wirer.mentions("gorilla/mux") {
        path = path.then("*");
    }
    let listed = chosen.map(|it| it.arguments().into_iter().map(method_in).collect());
    let is_guard = |it: &&Code| {
        it.receiver().is_none_or(|library| library.text() != "http")
            && it.arguments().into_iter().any(may_be_function)
    };
    for method in listed.unwrap_or(vec![written]) {
        let route = wirer.route(call, method, path.clone());
        (route.router, route.trims_slash) = (Some(router.router()), false);
        route.handlers.extend(handler.pointer());
        route.guards.extend(wrappers.iter().filter(is_guard).map(|it| Guard::named(it.name())));
        wirer.extend_route(chosen);
    }
}
