//! Laravel: the names of routes, the middleware of controllers, events, models and jobs.

use shadowgraph_syntax::wiring::{
    Address, Channel, Code, Framework, Guard, Guarded, Role, Shape, Wirer,
};

use super::{laravel_kernel, laravel_routes};

pub static LARAVEL: Framework = Framework {
    name: "laravel",
    signs: &["Illuminate\\", "Route::", "route(", "->middleware(", "Listeners/", "artisan("],
    read,
};

const NAME_TAKERS: [&str; 5] =
    ["route", "to_route", "signedRoute", "temporarySignedRoute", "assertRedirectToRoute"];

fn read(wirer: &mut Wirer) {
    laravel_routes::read(wirer);
    laravel_kernel::read(wirer);
    for call in wirer.all(Shape::Call) {
        let Some(first) = call.argument(0) else { continue };
        match call.name() {
            name if NAME_TAKERS.contains(&name) && first.is_text() => {
                wirer.request(call, None, Address::Name(first.template()))
            }
            "middleware" if call.receiver().is_some_and(|it| it.text() == "$this") => {
                read_middleware(wirer, call, first)
            }
            "event" if first.is(Shape::String) => wirer.send(call, Channel::Name(first.template())),
            "artisan" if first.is_text() => wirer.send(call, command(first)),
            "call" | "queue" if call.receiver_name() == "Artisan" => {
                wirer.send(call, command(first))
            }
            "listen" if let Some(listener) = call.argument(1) => {
                add_listener(wirer, first, listener)
            }
            _ => {}
        }
    }
    for assignment in wirer.all(Shape::Assignment) {
        let table = assignment
            .value()
            .filter(|_| assignment.key().is_some_and(|it| it.text() == "$listen"));
        for (event, listeners) in table.map_or_else(Vec::new, Code::pairs) {
            listeners.elements().into_iter().for_each(|each| add_listener(wirer, event, each));
        }
    }
    for class in wirer.all(Shape::Class) {
        if class.extends(|base| ["Model", "Authenticatable", "Pivot"].contains(&base)) {
            wirer.mark(class, Role::Model);
        } else if class.extends(|base| base == "ShouldQueue") {
            wirer.mark(class, Role::Job);
        }
        let is_signature = |it: &Code| it.key().is_some_and(|key| key.text() == "$signature");
        if let Some(signature) =
            class.members(Shape::Assignment).find(is_signature).and_then(Code::value)
        {
            wirer.listen(command(signature), class);
        }
        // Laravel finds the listeners of this folder by the type that they take.
        let handle = class.members(Shape::Function).find(|it| it.is_named(&["handle", "__invoke"]));
        if let Some(handle) = handle.filter(|_| wirer.path.contains("Listeners/"))
            && let Some(event) = handle.argument(0).and_then(Code::declared_type)
        {
            wirer.listen(Channel::Class(event.spot()), handle);
        }
    }
}

/// A console command goes by the first word of its signature.
fn command(line: Code) -> Channel {
    let line = line.template().outline();
    Channel::Name(format!("command {}", line.split_whitespace().next().unwrap_or_default()).into())
}

/// `$this->middleware("auth")->except("index")`
fn read_middleware<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, names: Code<'t>) {
    let Some(class) = call.enclosing(Shape::Class) else { return };
    let listed = |key: &str| -> Vec<String> {
        let chained = call.later_calls().filter(|it| it.name() == key).flat_map(Code::arguments);
        chained.chain(call.option(key)).flat_map(Code::strings).collect()
    };
    for guard in
        names.elements().into_iter().map(laravel_routes::middleware).collect::<Vec<Guard>>()
    {
        wirer.guard(
            class,
            Guarded::Handler { only: listed("only"), except: listed("except") },
            guard,
        );
    }
}

fn add_listener<'t>(wirer: &mut Wirer<'t>, event: Code<'t>, listener: Code<'t>) {
    let channel = if event.is_text() {
        Channel::Name(event.template())
    } else {
        Channel::Class(event.spot())
    };
    let pointer = laravel_routes::callable(listener, "handle").unwrap_or(listener.declared());
    wirer.listen_with(listener, channel, pointer);
}
