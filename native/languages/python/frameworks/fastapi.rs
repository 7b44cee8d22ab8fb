//! FastAPI, and Starlette under it.

use shadowgraph_syntax::wiring::{
    Address, Code, Framework, Guard, Guarded, Pointer, Router, Shape, Wirer,
};

use crate::web::{METHODS, is_route_path, method_named, methods_in};

pub static FASTAPI: Framework = Framework {
    name: "fastapi",
    signs: &["fastapi", "starlette", "@router.", "@app.", "APIRouter(", "include_router"],
    read,
};

const DEPENDENCIES: [&str; 2] = ["Depends", "Security"];
const APPLICATIONS: [&str; 5] = ["APIRouter", "FastAPI", "Starlette", "Router", "Mount"];
/// What `routes` shows in place of a method for a WebSocket.
const SOCKET: &str = "ws";

fn read(wirer: &mut Wirer) {
    // An `app` that is imported is Flask's if anything in the file says so.
    let is_named = ["fastapi", "starlette", "@router.", "APIRouter(", "include_router"]
        .iter()
        .any(|it| wirer.mentions(it));
    if !is_named
        && ["flask", "quart", ".route(", "bp.", "blueprint", "/<"]
            .iter()
            .any(|it| wirer.mentions(it))
    {
        return;
    }
    for decorator in wirer.all(Shape::Decorator) {
        read_decorator(wirer, decorator);
    }
    for call in wirer.all(Shape::Call) {
        read_call(wirer, call);
    }
}

fn read_decorator<'t>(wirer: &mut Wirer<'t>, decorator: Code<'t>) -> Option<()> {
    let (router, handler) = decorator.receiver().zip(decorator.decorated())?;
    let usual = match decorator.name() {
        "middleware" => {
            let guard = Guard { label: handler.name().to_owned(), code: handler.pointer() };
            wirer.guard(decorator, Guarded::Router(router.router()), guard);
            return None;
        }
        "websocket" | "websocket_route" => SOCKET,
        "api_route" | "route" => "get",
        name => method_named(name)?,
    };
    let path = decorator.given(0, "path");
    let path = path
        .filter(|it| is_route_path(*it) || it.is_reference() && !router.text().contains("mock"))?;
    for method in methods_in(decorator.option("methods"), Some(usual)) {
        let route = wirer.route(decorator, method, path.template());
        (route.router, route.trims_slash) = (Some(router.router()), false);
        route.name =
            decorator.option("name").and_then(Code::string).or(Some(handler.name().to_owned()));
        route.guards = listed_dependencies(decorator);
        route.guards.extend(handler.arguments().into_iter().flat_map(dependencies_of));
    }
    Some(())
}

fn read_call<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) -> Option<()> {
    let text = |code: Option<Code>| code.map(Code::template).unwrap_or_default();
    let parent = || call.receiver().map(Code::router);
    match call.name() {
        "url_for" | "url_path_for" => {
            wirer.request(call, None, Address::Name(call.argument(0)?.template()))
        }
        // `super().__init__(dependencies=[…])`, in a class that extends a router.
        "__init__" => {
            let class = call.enclosing(Shape::Class).filter(|it| it.extends(makes_router))?;
            for guard in listed_dependencies(call) {
                wirer.guard(call, Guarded::Router(class.router()), guard);
            }
        }
        name if makes_router(name) => {
            let is_mount = name == "Mount";
            let path = if is_mount { call.given(0, "path") } else { call.option("prefix") };
            let class = call.callee().filter(|_| !APPLICATIONS.contains(&name)).map(Code::router);
            wirer.group(call, is_mount.then(|| list_around(call)).flatten(), text(path)).class =
                class;
            for guard in listed_dependencies(call) {
                wirer.guard(call, Guarded::Router(call.router()), guard);
            }
            let inner = call.option("routes").or(call.given(1, "app").filter(|_| is_mount))?;
            wirer.mount(call, Some(call.router()), inner.router(), "");
        }
        "include_router" => {
            let child = call.given(0, "router")?.router();
            wirer.hand_over(call, parent(), child, text(call.option("prefix"))).guards =
                listed_dependencies(call);
        }
        "mount" => drop(wirer.hand_over(
            call,
            parent(),
            call.given(1, "app")?.router(),
            text(call.given(0, "path")),
        )),
        "add_middleware" => {
            wirer.guard(call, Guarded::Router(parent()?), call.argument(0)?.guard())
        }
        "Route"
        | "WebSocketRoute"
        | "add_api_route"
        | "add_route"
        | "add_websocket_route"
        | "add_api_websocket_route" => {
            let path = call.given(0, "path").filter(|it| is_route_path(*it))?;
            let endpoint = call.given(1, "endpoint").or(call.option("route"))?;
            let usual = match call.name().to_ascii_lowercase().contains("websocket") {
                true => Some(SOCKET),
                false => (!endpoint.name().starts_with(char::is_uppercase)).then_some("get"),
            };
            for method in methods_in(call.option("methods"), usual) {
                let route = wirer.route(call, method, path.template());
                (route.router, route.trims_slash) = (parent().or_else(|| list_around(call)), false);
                route.name =
                    call.option("name").and_then(Code::string).or(Some(endpoint.name().to_owned()));
                route.handlers.extend(endpoint.pointer());
                route.extras.extend(METHODS.map(|name| endpoint.member(name)));
                route.guards = listed_dependencies(call);
            }
        }
        _ => {}
    }
    Some(())
}

/// A project's own classes usually end as their base does.
fn makes_router(class: &str) -> bool {
    APPLICATIONS.contains(&class) || class.ends_with("Router") || class.ends_with("FastAPI")
}

/// The application or the variable that holds the list which a route is in.
fn list_around(call: Code) -> Option<Router> {
    call.around().find_map(|outer| match outer.shape()? {
        Shape::Call if makes_router(outer.name()) => Some(outer.router()),
        Shape::Assignment => Some(outer.key()?.router()),
        _ => None,
    })
}

fn listed_dependencies(call: Code) -> Vec<Guard> {
    let listed = call.option("dependencies").into_iter().flat_map(Code::elements);
    listed.map(|each| each.argument(0).unwrap_or(each).guard()).collect()
}

/// A parameter names one in its default or in its type, which may be an alias.
fn dependencies_of(parameter: Code) -> Vec<Guard> {
    let written = parameter.inside(Shape::Call).filter(|call| call.is_named(&DEPENDENCIES));
    let needed = written.filter_map(|call| call.argument(0).or(parameter.declared_type()));
    let mut guards: Vec<Guard> = needed.map(Code::guard).collect();
    if let Some(alias) =
        parameter.declared_type().filter(|it| it.is_reference() && guards.is_empty())
    {
        let given = |name: &str| Pointer::GivenTo(alias.spot(), name.to_owned());
        guards.extend(
            DEPENDENCIES.map(|name| Guard { label: String::new(), code: Some(given(name)) }),
        );
    }
    guards
}
