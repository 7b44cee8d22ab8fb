//! Flask, with the resources of Flask-RESTful and Flask-RESTX.

use shadowgraph_syntax::wiring::{
    Action, Address, Code, Framework, Guard, Guarded, Pointer, Route, Shape, Template, Wirer,
};

use crate::web::{actions_by_method, is_route_path, method_named, methods_in};

pub static FLASK: Framework =
    Framework { name: "flask", signs: &["flask", "quart", ".route(", "bp.", "blueprint"], read };

const HOOKS: [&str; 4] =
    ["before_request", "after_request", "teardown_request", "url_value_preprocessor"];

/// These describe a route, and guard nothing.
const DOCUMENTERS: [&str; 6] =
    ["doc", "param", "expect", "response", "marshal_with", "marshal_list_with"];

fn read(wirer: &mut Wirer) {
    for decorator in wirer.all(Shape::Decorator) {
        let Some((router, handler)) = decorator.receiver().zip(decorator.decorated()) else {
            continue;
        };
        if decorator.is_named(&HOOKS) {
            let guard = Guard { label: handler.name().to_owned(), code: handler.pointer() };
            wirer.guard(decorator, Guarded::Router(router.router()), guard);
        } else if is_route(decorator) && !is_of_other_class(wirer, router) {
            read_decorator(wirer, decorator, router, handler);
        }
    }
    for call in wirer.all(Shape::Call) {
        read_call(wirer, call);
    }
}

/// A file that does not name Flask may import its router, but one that it makes is something else.
fn is_of_other_class(wirer: &Wirer, router: Code) -> bool {
    let is_other = |made: Code| {
        made.is(Shape::Call)
            && made.name().starts_with(char::is_uppercase)
            && !made.name().ends_with("Blueprint")
    };
    let sets_it = |it: &Code| it.key().is_some_and(|key| key.text() == router.text());
    !["flask", "Flask", "quart", "bottle", "sanic"].iter().any(|name| wirer.mentions(name))
        && wirer
            .file
            .inside(Shape::Assignment)
            .filter(sets_it)
            .filter_map(Code::value)
            .any(is_other)
}

fn is_route(decorator: Code) -> bool {
    let is_constant = |it: Code| decorator.name() == "route" && it.is_reference();
    (decorator.name() == "route" || method_named(decorator.name()).is_some())
        && decorator.given(0, "rule").is_some_and(|it| is_route_path(it) || is_constant(it))
}

fn read_decorator<'t>(
    wirer: &mut Wirer<'t>,
    decorator: Code<'t>,
    router: Code<'t>,
    handler: Code<'t>,
) {
    let Some(path) = decorator.given(0, "rule") else { return };
    let is_class = handler.is(Shape::Class);
    let usual = method_named(decorator.name()).or((!is_class).then_some("get"));
    for method in methods_in(decorator.option("methods").filter(|_| !is_class), usual) {
        let route = add(wirer, decorator, router, method, path.template());
        let endpoint = decorator.option("endpoint").and_then(Code::string);
        route.name = endpoint.or(Some(handler.name().to_owned()));
        route.guards.extend(
            handler
                .decorators()
                // The route is given the function before any decorator above it has wrapped that.
                .skip_while(|it| *it != decorator)
                .filter(|it| !is_route(*it) && !it.is_named(&DOCUMENTERS))
                .map(Code::guard),
        );
        if is_class {
            route.handlers = vec![Pointer::Value(handler.spot())];
            route.actions = actions_by_method();
        }
    }
}

fn read_call<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) -> Option<()> {
    let text = |code: Option<Code>| code.map(Code::template).unwrap_or_default();
    match call.name() {
        "url_for" => wirer.request(call, None, Address::Name(call.argument(0)?.template())),
        class if class.ends_with("Blueprint") => {
            let name = call.argument(0).and_then(Code::string).map(|name| name + ".");
            wirer.group(call, None, text(call.option("url_prefix"))).name =
                name.unwrap_or_default();
        }
        "Api" => {
            wirer.group(call, call.argument(0).map(Code::router), text(call.option("prefix")));
        }
        "Namespace" | "namespace" if wirer.mentions("flask_rest") => {
            let path = text(call.option("path").or(call.argument(0)));
            wirer.group(call, call.receiver().map(Code::router), path);
        }
        "register_blueprint" | "add_namespace" => {
            let prefix = call.option("url_prefix").or(call.given(1, "path"));
            let (parent, child) = (call.receiver()?.router(), call.argument(0)?.router());
            let mount = wirer.hand_over(call, Some(parent), child, text(prefix));
            mount.replaces_path = prefix.is_some();
            mount.name = call.option("name").and_then(Code::string).map(|name| name + ".");
        }
        "add_url_rule" => read_rule(wirer, call)?,
        "add_resource" => {
            for path in call.arguments().into_iter().skip(1) {
                let route = add(wirer, call, call.receiver()?, None, path.template());
                route.handlers.extend(call.argument(0)?.pointer());
                route.actions = actions_by_method();
            }
        }
        _ => {}
    }
    Some(())
}

fn read_rule<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) -> Option<()> {
    let (path, view) = (call.given(0, "rule")?, call.given(2, "view_func"));
    let class_view = view.filter(|it| it.name() == "as_view");
    let usual = class_view.is_none().then_some("get");
    let named = call.given(1, "endpoint").or(class_view.and_then(|it| it.argument(0)));
    for method in methods_in(call.option("methods"), usual) {
        let route = add(wirer, call, call.receiver()?, method, path.template());
        route.name = named.and_then(Code::string).or(view.map(|it| it.name().to_owned()));
        route.handlers.extend(view.and_then(Code::pointer));
        let members = method.into_iter().chain(["dispatch_request"]);
        route.extras.extend(
            view.into_iter().flat_map(|it| members.clone().map(move |name| it.member(name))),
        );
        if method.is_none() && class_view.is_some() {
            route.actions = actions_by_method();
            route.actions.push(Action {
                method: "GET".to_owned(),
                member: "dispatch_request".to_owned(),
                given_by: Vec::new(),
            });
        }
    }
    Some(())
}

fn add<'w, 't>(
    wirer: &'w mut Wirer<'t>,
    at: Code<'t>,
    router: Code<'t>,
    method: Option<&str>,
    path: Template,
) -> &'w mut Route {
    let route = wirer.route(at, method, path);
    (route.router, route.trims_slash) = (Some(router.router()), false);
    route
}
