//! Rails: the helpers of routes, the callbacks of controllers, notifications, models and jobs.

use shadowgraph_syntax::wiring::{
    Address, Channel, Code, Framework, Guard, Guarded, Pointer, Role, Shape, Wirer,
};

use crate::web::{method_in, method_named};

pub static RAILS: Framework = Framework {
    name: "rails",
    signs: &["_path", "_url", "_action ", "Record", "Job", "Sidekiq", "Notifications"],
    read,
};

const CALLBACKS: [&str; 4] =
    ["before_action", "prepend_before_action", "around_action", "after_action"];
/// These ask for the address with a GET, unless they are told otherwise.
const FOLLOWERS: [&str; 4] = ["link_to", "redirect_to", "visit", "redirect_back_or_to"];

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        let name = call.name();
        if let Some(route) = name.strip_suffix("_path").or(name.strip_suffix("_url")) {
            wirer.request(
                call,
                call.around().next().and_then(method_of),
                Address::Name(route.into()),
            );
        } else if CALLBACKS.contains(&name) || name == "skip_before_action" {
            read_callback(wirer, call);
        } else if let Some(event) =
            call.argument(0).filter(|_| call.receiver_name() == "Notifications")
        {
            match name {
                "instrument" => wirer.send(call, Channel::Name(event.template())),
                _ => wirer.listen_with(call, Channel::Name(event.template()), call.declared()),
            }
        }
    }
    for class in wirer.all(Shape::Class) {
        let includes_sidekiq =
            class.members(Shape::Call).any(|it| it.text().starts_with("include Sidekiq::"));
        if class.name().starts_with("Application") {
            continue;
        } else if class.extends(|base| ["ApplicationRecord", "ActiveRecord"].contains(&base))
            && !class.header().contains("Migration")
        {
            wirer.mark(class, Role::Model);
        } else if includes_sidekiq
            || class.extends(|base| ["ApplicationJob", "ActiveJob"].contains(&base))
        {
            wirer.mark(class, Role::Job);
        }
    }
}

/// Of the request that a call makes with the address that it is given.
fn method_of(call: Code) -> Option<&'static str> {
    let told = call
        .inside(Shape::Pair)
        .find(|it| it.key().is_some_and(|key| key.text().ends_with("method")));
    let usual = method_named(call.name()).or(call.is_named(&FOLLOWERS).then_some("get"));
    told.and_then(Code::value).and_then(method_in).or(usual)
}

fn read_callback<'t>(wirer: &mut Wirer<'t>, call: Code<'t>) {
    let Some(class) = call.enclosing(Shape::Class) else { return };
    let listed = |key| call.option(key).map(Code::strings).unwrap_or_default();
    let names = std::iter::once(class).chain(class.around().filter(|it| it.is(Shape::Class)));
    let mut names: Vec<&str> =
        names.filter_map(|it| it.header().split_whitespace().nth(1)).collect();
    names.reverse();
    for member in call.arguments().into_iter().filter_map(Code::string) {
        let (only, except) = (listed("only"), listed("except"));
        let on = match call.name() {
            "skip_before_action" => Guarded::Exempt { only, except },
            _ => Guarded::Handler { only, except },
        };
        let class_name = names.join(".").replace("::", ".");
        let code = Some(Pointer::Named { class: class_name, member: member.clone() });
        let guard = Guard { label: member, code };
        match call.option("if").or(call.option("unless")).is_some() || call.is_conditional_in(class)
        {
            true => wirer.guard_sometimes(class, on, guard),
            false => wirer.guard(class, on, guard),
        }
    }
}
