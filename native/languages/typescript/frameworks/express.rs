//! Express. Koa, Fastify and Hono write their routes in the same way.

use shadowgraph_syntax::wiring::{Code, Framework, Guarded, Router, Shape, Template, Wirer};

use crate::web::{is_route_path, may_be_function, method_named};

pub static EXPRESS: Framework = Framework {
    name: "express",
    signs: &["express", "outer.", "app.", "server.", "fastify", "hono"],
    read,
};

const MAKERS: [&str; 6] = ["express", "Router", "Hono", "fastify", "Fastify", "Koa"];
/// Their `get("/path", callback)` stands in for a server, or asks one.
const IMITATORS: [&str; 9] =
    ["http", "https", "rest", "cy", "$", "request", "mock", "client", "axios"];

fn read(wirer: &mut Wirer) {
    let is_maker = |value: Code| {
        let first = value.earlier_calls().last().unwrap_or(value);
        value.is(Shape::Call)
            && (first.is_named(&MAKERS)
                || first.text().contains("express")
                || value.is_named(&MAKERS))
    };
    let made =
        wirer.all(Shape::Assignment).into_iter().filter(|it| it.value().is_some_and(is_maker));
    let names: Vec<&str> = made.filter_map(|each| Some(each.key()?.name())).collect();
    let calls = wirer.all(Shape::Call);
    let adds_routes =
        |it: &Code| it.arguments().len() > 1 && it.argument(0).is_some_and(is_route_path);
    let last_routes = calls.iter().rposition(|it| it.name() != "all" && adds_routes(it));
    for (index, &call) in calls.iter().enumerate() {
        if call.is_named(&MAKERS) {
            wirer.group(call, None, call.option("prefix").map(Code::template).unwrap_or_default());
        }
        let (Some(router), name) = (call.receiver(), call.receiver_name()) else { continue };
        let lowered = name.to_ascii_lowercase();
        let is_router = names.contains(&name)
            || MAKERS.contains(&name)
            || ["app", "server", "fastify", "route", "routes"].contains(&name)
            || lowered.ends_with("router");
        match call.name() {
            "use" if is_router => read_use(wirer, call, router),
            "route" | "register" if is_router => read_mount(wirer, call, router),
            verb if verb == "all" || method_named(verb).is_some() => {
                let has_callback = call.arguments().last().is_some_and(|it| it.is(Shape::Closure));
                if is_router || has_callback && !IMITATORS.contains(&name) {
                    read_route(wirer, call, router, is_router);
                }
                if verb == "all" && last_routes.is_some_and(|last| last > index) {
                    read_guards_for_all(wirer, call, router);
                }
            }
            _ => {}
        }
    }
}

fn read_route<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, router: Code<'t>, is_router: bool) {
    let mut arguments = call.arguments();
    // `router.route("/books").get(list).post(add)`
    let shared = call.earlier_calls().find(|it| it.name() == "route" && it.arguments().len() == 1);
    let path = match shared {
        Some(route) => route.argument(0),
        None => (arguments.len() > 1).then(|| arguments.remove(0)),
    };
    let is_path = |it: &Code| is_route_path(*it) || is_router && it.is_reference();
    let paths: Vec<Code> = path.into_iter().flat_map(Code::elements).filter(is_path).collect();
    let mut chain: Vec<Code> = arguments.into_iter().flat_map(Code::elements).collect();
    let Some(handler) = chain.pop().filter(|it| may_be_function(*it) && !paths.is_empty()) else {
        return;
    };
    let for_all = call.earlier_calls().filter(|it| shared.is_some() && it.name() == "all");
    chain.splice(0..0, for_all.flat_map(Code::arguments).flat_map(Code::elements));
    // In `route("/books").all(signedIn).get(list)`, the first is only a guard.
    if call.name() == "all" && shared.is_some() && call.later_calls().next().is_some() {
        return wirer.chain(call);
    }
    for path in paths {
        let route = wirer.route(call, method_named(call.name()), path.template());
        route.router = Some(router.router());
        route.handlers.extend(handler.pointer());
        route.guards.extend(chain.iter().map(|each| each.guard()));
    }
    wirer.chain(call);
}

/// `app.all("/admin/*", requireAdmin)` runs before the later routes under that path.
fn read_guards_for_all<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, router: Code<'t>) {
    let [path, ref guards @ ..] = *call.arguments() else { return };
    if path.string().is_some_and(|it| it.contains('*')) {
        for guard in guards.iter().flat_map(|it| it.elements()).filter(|it| !answers(*it)) {
            wirer.guard(call, Guarded::Later(router.router(), path.template()), guard.guard());
        }
    }
}

/// A function that is written in place, and hands the request on to nothing.
fn answers(function: Code) -> bool {
    function.is(Shape::Closure) && !function.text().contains("next")
}

/// What it is given may be middleware or a router. Only the whole project shows which.
fn read_use<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, router: Code<'t>) {
    let mut arguments = call.arguments();
    wirer.chain(call);
    if let [path, child] = *arguments
        && path.receiver().zip(child.receiver()).is_some_and(|(a, b)| a.text() == b.text())
    {
        return read_table(wirer, router, [path.name(), child.name()]);
    }
    let is_path = |first: &Code| {
        let is_named_so = ["prefix", "path", "url", "base"]
            .iter()
            .any(|it| first.name().to_ascii_lowercase().contains(it));
        first.elements().iter().all(|it| it.is_text()) || first.is_reference() && is_named_so
    };
    let has_path = arguments.len() > 1 && arguments.first().is_some_and(is_path);
    let paths: Vec<Template> = match has_path {
        true => arguments.remove(0).elements().into_iter().map(Code::template).collect(),
        false => vec![Template::default()],
    };
    for (path, each) in paths
        .iter()
        .flat_map(|path| arguments.iter().flat_map(|it| it.elements()).map(move |it| (path, it)))
    {
        if has_path && answers(each) {
            let route = wirer.route(call, None, path.clone());
            route.router = Some(router.router());
            route.handlers.extend(each.pointer());
            continue;
        }
        // Koa's `router.routes()`.
        let inner = each.receiver().filter(|_| each.is(Shape::Call) && each.name() == "routes");
        let child = inner.unwrap_or(each).router();
        wirer.mount(call, Some(router.router()), child, path.clone()).serves =
            has_path && !each.is(Shape::Closure) && arguments.last() == Some(&each);
        if inner.is_none() {
            wirer.guard(call, Guarded::Later(router.router(), path.clone()), each.guard());
        }
    }
}

/// `routes.forEach((each) => router.use(each.path, each.route))`, with the table in the same file.
fn read_table<'t>(wirer: &mut Wirer<'t>, router: Code<'t>, [path, child]: [&str; 2]) {
    for row in wirer.all(Shape::Collection) {
        if let Some((path, child)) = row.option(path).zip(row.option(child)) {
            wirer.mount(row, Some(router.router()), child.router(), path.template());
        }
    }
}

fn read_mount<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, router: Code<'t>) {
    let parent = Some(router.router());
    match (call.name(), &*call.arguments()) {
        ("route", &[path, child]) => {
            wirer.mount(call, parent, child.router(), path.template());
        }
        ("register", &[plugin, ..]) => {
            let prefix = call.option("prefix").map(Code::template).unwrap_or_default();
            wirer.mount(call, parent, Router::Parameter(plugin.spot(), 0), prefix);
        }
        _ => wirer.claim(call),
    }
    wirer.chain(call);
}
