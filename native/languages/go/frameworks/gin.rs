//! Gin. Echo and Fiber write their routes in the same way.

use shadowgraph_syntax::wiring::{Code, Framework, Guarded, Shape, Template, Wirer};

use crate::web::{may_be_function, method_in, method_named};

pub static GIN: Framework = Framework {
    name: "gin",
    signs: &["gin-gonic/gin\"", "labstack/echo", "gofiber/fiber", ".GET(", ".POST("],
    read,
};

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        read_call(wirer, call);
    }
}

fn read_call<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) -> Option<()> {
    let (router, name, arguments) = (call.receiver()?, call.name(), call.arguments());
    let is_path = |it: &Code| it.is_text() || it.is_reference();
    let (methods, rest): (Vec<Option<&str>>, _) = match (name, &*arguments) {
        ("Group", [path, guards @ ..]) if is_path(path) && !path.is(Shape::Closure) => {
            wirer.group(call, Some(router.router()), path.template());
            guards
                .iter()
                .for_each(|it| wirer.guard(call, Guarded::Router(call.router()), it.guard()));
            return None;
        }
        ("Use", guards) => {
            let later = || Guarded::Later(router.router(), Template::default());
            guards.iter().for_each(|it| wirer.guard(call, later(), it.guard()));
            wirer.chain(call);
            return None;
        }
        ("Any", rest) => (vec![None], rest),
        ("Handle" | "Match", [methods, rest @ ..]) => {
            (methods.elements().into_iter().filter_map(method_in).map(Some).collect(), rest)
        }
        (_, rest) if !name.contains(char::is_lowercase) || wirer.mentions("gofiber/fiber") => {
            (vec![Some(method_named(name)?)], rest)
        }
        _ => return None,
    };
    let (path, chain) = rest.split_first().filter(|(path, _)| is_path(path))?;
    let split =
        if wirer.mentions("labstack/echo") { chain.split_first() } else { chain.split_last() };
    let (handler, guards) = split.filter(|(handler, _)| may_be_function(**handler))?;
    for method in methods {
        let route = wirer.route(call, method, path.template());
        (route.router, route.trims_slash) = (Some(router.router()), false);
        route.handlers.extend(handler.pointer());
        route.guards.extend(guards.iter().map(|each| each.guard()));
    }
    wirer.chain(call);
    Some(())
}
