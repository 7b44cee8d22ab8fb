//! Django: the names of routes, the guards of views, commands, settings and models.

use shadowgraph_syntax::wiring::{
    Address, Channel, Code, Framework, Guard, Role, Shape, Template, Wirer,
};

use super::django_urls;
use crate::unread::is_settings;

pub static DJANGO: Framework = Framework {
    name: "django",
    signs: &[
        "django",
        "urlpatterns",
        "reverse(",
        "management/commands/",
        "settings.py",
        "settings/",
    ],
    read,
};

const NAME_TAKERS: [&str; 4] = ["reverse", "reverse_lazy", "redirect", "resolve_url"];
/// A decorator or a base class whose name holds one of these guards a view.
const GUARD_WORDS: [&str; 6] =
    ["required", "permission", "passes_test", "passestest", "ratelimit", "rate_limit"];

fn read(wirer: &mut Wirer) {
    if wirer.mentions("urlpatterns") || wirer.mentions(".urls import") {
        django_urls::read(wirer);
    }
    for call in wirer.all(Shape::Call).into_iter().filter(|call| call.is_named(&NAME_TAKERS)) {
        match call.given(0, "viewname") {
            Some(name) if name.text().contains('/') => {
                wirer.request(call, None, Address::Mention(name.template()))
            }
            Some(name) => wirer.request(call, None, Address::Name(name.template())),
            None => {}
        }
    }
    read_commands(wirer);
    read_settings(wirer);
    for decorator in wirer.all(Shape::Decorator) {
        let wrapped = decorator.argument(0).filter(|_| decorator.name() == "method_decorator");
        let guards = wrapped.map_or(vec![decorator], Code::elements);
        for guard in guards.into_iter().filter(|it| is_guard(it.name())) {
            let on = decorator.decorated();
            let class =
                on.filter(|it| it.name() == "dispatch").and_then(|it| it.enclosing(Shape::Class));
            class.or(on).into_iter().for_each(|view| wirer.guard_handler(view, guard.guard()));
        }
    }
    for class in wirer.all(Shape::Class) {
        let bases =
            class.header().split(|each: char| !each.is_alphanumeric() && each != '_').skip(2);
        let bases = bases.take_while(|base| !super::is_view(base));
        for mixin in bases.filter(|base| base.ends_with("Mixin") && is_guard(base)) {
            wirer.guard_handler(class, Guard::named(mixin));
        }
        let is_field = |value: Code| {
            value.receiver().is_some_and(|it| it.text() == "models")
                && value.name().ends_with("Field")
        };
        if class.header().contains("models.Model")
            || class.members(Shape::Assignment).filter_map(Code::value).any(is_field)
        {
            wirer.mark(class, Role::Model);
        } else if class.name() == "Command" && wirer.path.contains("management/commands/") {
            wirer.mark(class, Role::Job);
        }
    }
}

/// A management command is run by the name of its file.
fn read_commands(wirer: &mut Wirer) {
    let channel = |name: Template| Channel::Name(Template::from("command ").then(name));
    let file = wirer.path.rsplit_once("management/commands/").map(|(_, file)| file);
    if let Some(name) = file.and_then(|file| file.strip_suffix(".py")) {
        for class in wirer.all(Shape::Class).into_iter().filter(|it| it.name() == "Command") {
            wirer.listen(channel(name.into()), class);
        }
    }
    for call in wirer.all(Shape::Call).into_iter().filter(|it| it.name() == "call_command") {
        if let Some(name) = call.argument(0) {
            wirer.send(call, channel(name.template()));
        }
    }
}

/// `django.conf.settings` has each name in capitals of the module that the project is started with.
fn read_settings(wirer: &mut Wirer) {
    let is_setting =
        |name: &str| name.starts_with(char::is_uppercase) && name == name.to_uppercase();
    if is_settings(wirer.path) {
        for assignment in
            wirer.all(Shape::Assignment).into_iter().filter(|it| it.around().next().is_none())
        {
            if let Some(key) = assignment.key().filter(|key| is_setting(key.text())) {
                wirer.listen(Channel::Setting(key.text().to_owned()), key);
            }
        }
    }
    if wirer.mentions("django.conf") {
        for member in wirer.all(Shape::Member).into_iter().filter(|it| is_setting(it.name())) {
            if member.receiver().is_some_and(|it| it.name().ends_with("settings")) {
                wirer.send(member, Channel::Setting(member.name().to_owned()));
            }
        }
    }
}

pub(super) fn is_guard(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    GUARD_WORDS.iter().any(|word| name.contains(word)) && !name.contains("not_required")
}
