//! The standard library's `ServeMux`, and gorilla/mux, which extends its methods.

use shadowgraph_syntax::wiring::{Code, Framework, Guarded, Shape, Template, Wirer};

use crate::web::{may_be_function, method_in, method_named};

pub static NET_HTTP: Framework = Framework {
    name: "net/http",
    signs: &[".HandleFunc(", ".Handle(", "NewServeMux", "gorilla/mux"],
    read,
};

/// Their functions take a handler, but guard nothing.
const LIBRARIES: [&str; 3] = ["http", "httptest", "log"];

fn read(wirer: &mut Wirer) {
    read_wrappers(wirer);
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

/// `logged(authorized(mux))` guards all the routes of `mux`.
fn read_wrappers(wirer: &mut Wirer) {
    let is_made = |it: &Code| it.value().is_some_and(|value| value.name() == "NewServeMux");
    let made = wirer.all(Shape::Assignment).into_iter().filter(is_made);
    let names: Vec<&str> = made.filter_map(|it| Some(it.key()?.text())).collect();
    // An outer call comes first.
    for call in wirer.all(Shape::Call).into_iter().filter(|it| is_wrapper(*it)) {
        let wrapped = std::iter::successors(Some(call), |it| it.arguments().last().copied());
        let mux = wrapped.last().filter(|it| names.contains(&it.text()));
        let is_kept = |outer: Code| match outer.shape() {
            Some(Shape::Assignment) => outer.key().is_some_and(|key| !key.text().contains("err")),
            Some(Shape::Call) => outer.arguments().contains(&call),
            shape => shape == Some(Shape::Pair),
        };
        let is_used = call.is_returned() || call.around().next().is_some_and(is_kept);
        if let Some(mux) = mux.filter(|_| is_used) {
            wirer.guard(call, Guarded::Router(mux.router()), call.wrapper());
        }
    }
}

fn is_wrapper(call: Code) -> bool {
    call.receiver().is_none_or(|library| !LIBRARIES.contains(&library.text()))
        && !call.name().contains("Serve")
        && call.arguments().into_iter().any(may_be_function)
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

    for method in listed.unwrap_or(vec![written]) {
        let route = wirer.route(call, method, path.clone());
        (route.router, route.trims_slash) = (Some(router.router()), false);
        route.handlers.extend(handler.pointer());
        route.guards.extend(wrappers.iter().filter(|it| is_wrapper(**it)).map(|it| it.wrapper()));
        wirer.extend_route(chosen);
    }
}
