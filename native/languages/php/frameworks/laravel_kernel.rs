//! The middleware that Laravel's `Kernel` or `bootstrap/app.php` names or applies.

use shadowgraph_syntax::wiring::{Code, Guard, Guarded, Router, Shape, Wirer};

use super::laravel_routes::{callable, middleware};
use crate::web::root_before;

const ALIAS_TABLES: [&str; 3] = ["$routeMiddleware", "$middlewareAliases", "$middlewareGroups"];

/// Each has a route file of its name.
const GROUPS: [&str; 2] = ["web", "api"];

pub(super) fn read(wirer: &mut Wirer) {
    for assignment in wirer.all(Shape::Assignment) {
        match assignment.key().map(Code::text).zip(assignment.value()) {
            Some((name, table)) if ALIAS_TABLES.contains(&name) => read_aliases(wirer, table),
            Some(("$middleware", list)) if wirer.path.ends_with("Http/Kernel.php") => {
                apply(wirer, list, &GROUPS)
            }
            _ => {}
        }
    }
    let is_setup = |call: &Code| call.receiver_name() == "$middleware";
    for call in wirer.all(Shape::Call).into_iter().filter(is_setup) {
        let named = ["append", "prepend"].into_iter().filter_map(|key| call.option(key));
        for given in call.arguments().into_iter().chain(named) {
            match call.name() {
                "alias" => read_aliases(wirer, given),
                "append" | "prepend" | "use" => apply(wirer, given, &GROUPS),
                group if GROUPS.contains(&group) => apply(wirer, given, &[group]),
                _ => {}
            }
        }
    }
}

fn read_aliases<'t>(wirer: &mut Wirer<'t>, table: Code<'t>) {
    for (name, class) in table.pairs() {
        let Some(label) = name.string() else { continue };
        if !class.is(Shape::Collection) {
            wirer.guard(name, Guarded::Alias, Guard { label, code: callable(class, "handle") });
        } else if GROUPS.contains(&label.as_str()) {
            apply(wirer, class, &[&label]);
        }
    }
}

fn apply<'t>(wirer: &mut Wirer<'t>, list: Code<'t>, groups: &[&str]) {
    let path = wirer.path;
    let root = root_before(path, "bootstrap").or(root_before(path, "app")).unwrap_or_default();
    for group in groups {
        for each in list.elements() {
            let file = Router::File(format!("{root}routes/{group}.php"));
            let mut guard = middleware(each);
            guard.label = guard.label.rsplit('\\').next().unwrap_or_default().to_owned();
            wirer.guard(each, Guarded::Router(file), guard);
        }
    }
}
