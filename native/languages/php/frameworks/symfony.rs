//! Symfony: routes as attributes, events and messages, and Doctrine's entities.

use shadowgraph_syntax::wiring::{
    Address, Channel, Code, Framework, Guard, Role, Shape, Template, Wirer,
};

use crate::web::methods_in;

pub static SYMFONY: Framework = Framework {
    name: "symfony",
    signs: &["Symfony\\", "Doctrine\\ORM", "generateUrl(", "redirectToRoute("],
    read,
};

const GUARDS: [&str; 3] = ["IsGranted", "Security", "IsCsrfTokenValid"];

fn read(wirer: &mut Wirer) {
    for attribute in wirer.all(Shape::Decorator) {
        let Some(on) = attribute.decorated() else { continue };
        match attribute.name() {
            "Route" => read_route(wirer, attribute, on),
            "Entity" => wirer.mark(on, Role::Model),
            "AsCommand" | "AsCronTask" | "AsPeriodicTask" => wirer.mark(on, Role::Job),
            "AsMessageHandler" | "AsEventListener" => {
                let Some(handler) = invoked(on) else { continue };
                let taken = handler.argument(0).and_then(Code::declared_type);
                attribute
                    .given(0, "event")
                    .or(taken)
                    .into_iter()
                    .for_each(|it| wirer.listen(channel(it), handler));
            }
            _ => {}
        }
    }
    for call in wirer.all(Shape::Call) {
        match (call.name(), &*call.arguments()) {
            ("generate" | "generateUrl" | "redirectToRoute", [name, ..]) if name.is_text() => {
                wirer.request(call, None, Address::Name(name.template()))
            }
            ("dispatch", [_, name]) => wirer.send(call, Channel::Name(name.template())),
            _ => {}
        }
    }
    let lists =
        wirer.all(Shape::Function).into_iter().filter(|it| it.name() == "getSubscribedEvents");
    for list in lists {
        let Some(class) = list.enclosing(Shape::Class) else { continue };
        for (event, value) in list.inside(Shape::Collection).take(1).flat_map(Code::pairs) {
            for method in value.inside(Shape::String).filter_map(Code::string) {
                wirer.listen_with(event, channel(event), class.member(&method));
            }
        }
    }
}

fn read_route<'t>(wirer: &mut Wirer<'t>, attribute: Code<'t>, on: Code<'t>) {
    let class = on.enclosing(Shape::Class).filter(|_| on.is(Shape::Function));
    let has_own_routes = on.members(Shape::Function).any(|it| it.decorator(&["Route"]).is_some());
    let Some(handler) = invoked(on).filter(|_| !has_own_routes) else { return };
    let shared = class.and_then(|class| class.decorator(&["Route"]));
    let text = |code: Option<Code>| code.map(Code::template).unwrap_or_default();
    let name_of = |it: Code| it.given(1, "name").and_then(Code::string);
    let name = name_of(attribute).map(|name| shared.and_then(name_of).unwrap_or_default() + &name);
    let guards =
        class.into_iter().chain([on]).flat_map(Code::decorators).filter(|it| it.is_named(&GUARDS));
    let guards: Vec<Guard> = guards.map(Code::guard).collect();
    // One path for each locale.
    let given = attribute.given(0, "path");
    let localized: Vec<Template> =
        given.map_or_else(Vec::new, Code::pairs).into_iter().map(|it| it.1.template()).collect();
    for own in if localized.is_empty() { vec![text(given)] } else { localized } {
        for method in methods_in(attribute.option("methods"), None) {
            let route = wirer.route(
                attribute,
                method,
                text(shared.and_then(|it| it.given(0, "path"))).then(own.clone()),
            );
            (route.name, route.guards, route.trims_slash) = (name.clone(), guards.clone(), false);
            route.handlers = vec![handler.declared()];
        }
    }
}

/// The method itself, or the one that calling an instance of the class runs.
fn invoked(on: Code<'_>) -> Option<Code<'_>> {
    Some(on)
        .filter(|it| it.is(Shape::Function))
        .or_else(|| on.members(Shape::Function).find(|it| it.name() == "__invoke"))
}

fn channel(event: Code) -> Channel {
    match event.is_text() || event.is(Shape::Member) {
        true => Channel::Name(event.template()),
        false => Channel::Class(event.spot()),
    }
}
