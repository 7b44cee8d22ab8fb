//! Django's lists of URL patterns.

use shadowgraph_syntax::wiring::{Code, Guard, Router, Shape, Template, Wirer, paths};

use super::django::is_guard;
use crate::web::METHODS;

const PATTERNS: [&str; 3] = ["path", "re_path", "url"];
const WRAPPERS: [&str; 4] = ["include", "i18n_patterns", "format_suffix_patterns", "list"];
const ADDERS: [&str; 3] = ["append", "extend", "insert"];
/// Of lists in lists, and of groups in a regular expression.
const MAX_DEPTH: usize = 8;

pub(super) fn read(wirer: &mut Wirer) {
    for assignment in wirer.all(Shape::Assignment) {
        let Some((key, value)) = assignment.key().zip(assignment.value()) else { continue };
        let is_global = assignment.around().next().is_none();
        if key.text() == "app_name" && is_global {
            wirer.prefix(assignment, Router::ThisFile, "").name = namespace(value.string());
        } else if is_optional_prefix(assignment, key, value) {
            value.inside(Shape::Call).for_each(|call| wirer.claim(call));
        } else if key.text().ends_with("patterns") || key.text().ends_with("urls") {
            if key.text() == "urlpatterns" && is_global {
                wirer.alias(key.router(), Router::ThisFile);
            }
            mount_patterns(wirer, &key.router(), value, None, 0);
        }
    }
    for call in wirer.all(Shape::Call) {
        if let Some(list) = call.receiver().filter(|it| it.text().ends_with("patterns"))
            && call.is_named(&ADDERS)
        {
            call.arguments()
                .into_iter()
                .for_each(|it| mount_patterns(wirer, &list.router(), it, None, 0));
        } else if call.is_named(&PATTERNS)
            && let Some((route, view)) = call.given(0, "route").zip(call.given(1, "view"))
        {
            read_pattern(wirer, call, route, view);
        }
    }
}

/// `if settings.PREFIX: urlpatterns = [path(prefix, include(urlpatterns))]`. The routes are listed as
/// they are where the condition does not hold.
fn is_optional_prefix(assignment: Code, key: Code, value: Code) -> bool {
    let includes_itself = |call: Code| {
        call.name() == "include" && call.argument(0).is_some_and(|it| it.text() == key.text())
    };
    assignment.around().next().is_none()
        && !assignment.starts_line()
        && value.inside(Shape::Call).any(includes_itself)
}

fn read_pattern<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, route: Code<'t>, view: Code<'t>) {
    let path = match (call.name(), route.template()) {
        ("path", path) => path,
        (_, regex) if route.terms().iter().all(|it| it.string().is_some()) => {
            from_regex(&regex.outline(), 0).into()
        }
        (_, regex) => regex.map_text(|text| from_regex(text, 0)),
    };
    if view.is_named(&["include", "urls"]) || view.is(Shape::Collection) {
        return read_include(wirer, call, path, view);
    }
    let wrappers = std::iter::successors(Some(view), |it| it.arguments().last().copied());
    let guards = wrappers.filter(|it| it.is(Shape::Call) && is_guard(it.name()));
    let route = wirer.route(call, None, path);
    route.router = list_around(call);
    route.name = call.option("name").and_then(Code::string);
    route.handlers.extend(view.pointer());
    route.extras.extend(METHODS.iter().chain(&["dispatch"]).map(|name| view.member(name)));
    // `ViewSet.as_view({"get": "list"})`
    let actions = view.argument(0).map_or_else(Vec::new, Code::pairs);
    route.extras.extend(actions.iter().filter_map(|(_, it)| Some(view.member(&it.string()?))));
    route.guards.extend(guards.map(|it| Guard::named(it.name())));
    route.trims_slash = false;
}

fn read_include<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, path: Template, view: Code<'t>) {
    let mut patterns = view.argument(0).filter(|_| view.name() == "include").unwrap_or(view);
    let mut name = view.given(1, "namespace").and_then(Code::string);
    // A tuple of the patterns and the name of their application.
    if patterns.text().starts_with('(')
        && let [inner, application, ..] = *patterns.elements()
        && let Some(application) = application.string()
    {
        (patterns, name) = (inner, name.or(Some(application)));
    }
    let replaced = name.as_ref().map(|_| String::new());
    wirer.group(call, list_around(call), path).name = namespace(name);
    mount_patterns(wirer, &call.router(), patterns, replaced, 0);
}

/// Mounts the lists that it names. The patterns that it spells out find their own list.
fn mount_patterns<'t>(
    wirer: &mut Wirer<'t>,
    parent: &Router,
    patterns: Code<'t>,
    name: Option<String>,
    depth: usize,
) {
    for term in patterns.terms().into_iter().filter(|_| depth < MAX_DEPTH) {
        let child = match (term.string(), term.receiver()) {
            _ if term.is(Shape::Call) && term.is_named(&PATTERNS) => continue,
            (Some(module), _) => Router::Module(module),
            (_, Some(router)) if term.is_named(&["urls", "get_urls"]) => router.router(),
            _ if term.is(Shape::Collection) || term.is(Shape::Call) && term.is_named(&WRAPPERS) => {
                for each in term.arguments() {
                    mount_patterns(wirer, parent, each, name.clone(), depth + 1);
                }
                continue;
            }
            _ => term.router(),
        };
        let mount = wirer.mount(term, Some(parent.clone()), child, "");
        mount.serves = term.is_text() || term.is_named(&["urls", "get_urls"]);
        mount.name.clone_from(&name);
    }
}

fn list_around(call: Code) -> Option<Router> {
    call.around().find_map(|outer| match outer.shape()? {
        Shape::Call if outer.is_named(&PATTERNS) => Some(outer.router()),
        Shape::Call if outer.is_named(&ADDERS) => Some(outer.receiver()?.router()),
        Shape::Assignment => Some(outer.key()?.router()),
        Shape::Function => Some(Router::Result(outer.spot())),
        _ => None,
    })
}

fn namespace(name: Option<String>) -> String {
    name.map(|name| name + ":").unwrap_or_default()
}

/// The path that a regular expression stands for. A part that may be left out is left out.
pub(super) fn from_regex(regex: &str, depth: usize) -> String {
    let (mut path, mut rest) = (String::new(), regex);
    while let Some(first) = rest.chars().next() {
        let mut after = &rest[first.len_utf8()..];
        match first {
            '^' | '$' | '?' | '+' | '*' => {}
            '\\' => {
                let escaped = after.chars().next().unwrap_or_default();
                after = after.get(escaped.len_utf8()..).unwrap_or_default();
                match escaped {
                    'd' | 'w' | 'S' => path += "{value}",
                    'Z' | 'A' | '\0' => {}
                    _ => path.push(escaped),
                }
            }
            '.' if after.starts_with(['*', '+']) => path += "{rest*}",
            '[' => (path, after) = (path + "{value}", paths::bracketed(after, '[', ']').1),
            '(' => {
                let inside;
                (inside, after) = paths::bracketed(after, '(', ')');
                path += &from_group(inside, after.starts_with('?'), depth);
            }
            _ => path.push(first),
        }
        rest = after;
    }
    path
}

fn from_group(inside: &str, is_optional: bool, depth: usize) -> String {
    let named = inside.strip_prefix("?P<").and_then(|rest| rest.split_once('>'));
    match (named, inside.strip_prefix("?:")) {
        (Some((name, ".*" | ".+" | ".*?" | ".+?")), _) => format!("{{{name}*}}"),
        (Some((name, _)), _) => format!("{{{name}}}"),
        (_, Some(inner)) if !is_optional && !inner.contains('|') && depth < MAX_DEPTH => {
            from_regex(inner, depth + 1)
        }
        _ if is_optional || inside.starts_with("?!") || inside.starts_with("?=") => String::new(),
        _ if matches!(inside, ".*" | ".+") => "{rest*}".to_owned(),
        _ => "{value}".to_owned(),
    }
}
