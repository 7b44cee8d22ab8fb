//! What the frameworks share in which a file's path is its route's.

use shadowgraph_syntax::wiring::{Code, Route, Shape, Wirer};

use crate::web::method_named;

/// `(shop)/books/[id]/[...rest]` gives `/books/{id}/{rest*}`.
pub fn path_of(folders: &str) -> String {
    let is_hidden = |part: &&str| {
        part.starts_with('(') && part.ends_with(')')
            || part.starts_with('@') && part.len() > 1 && !part.contains('[')
            || *part == "index"
    };
    let parts = folders.split('/').filter(|part| !is_hidden(part)).map(parameters_in);
    format!("/{}", parts.collect::<Vec<_>>().join("/"))
}

fn parameters_in(mut part: &str) -> String {
    let mut spelt = String::new();
    while let Some((before, rest)) = part.split_once('[') {
        let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
        let mark = match inside {
            _ if inside.contains("...") => "*",
            _ if inside.starts_with('[') => "?",
            _ => "",
        };
        let name = inside.trim_start_matches(['[', '.']).split('=').next().unwrap_or_default();
        spelt += &format!("{before}{{{name}{mark}}}");
        part = after.trim_start_matches(']');
    }
    spelt + part
}

/// The part of the path after the first folder of this name, without its extension.
pub fn stem_under<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let start = path.find(&format!("/{folder}/")).map(|at| at + 1);
    let start = path.starts_with(&format!("{folder}/")).then_some(0).or(start)?;
    Some(path[start + folder.len() + 1..].rsplit_once('.')?.0)
}

/// Each declaration at the top level, or export of one, with its name.
pub fn top_level<'t>(wirer: &Wirer<'t>) -> Vec<(&'t str, Code<'t>)> {
    let all = [Shape::Function, Shape::Assignment, Shape::Pair].map(|shape| wirer.all(shape));
    let at_top = all.concat().into_iter().filter(|each| each.around().next().is_none());
    at_top.map(|each| (each.key().unwrap_or(each).name(), each)).collect()
}

pub fn export<'t>(wirer: &Wirer<'t>, wanted: &str) -> Option<Code<'t>> {
    top_level(wirer).into_iter().find(|(name, _)| *name == wanted).map(|(_, code)| code)
}

/// `export function GET`, `export const POST` and the like.
pub fn add_method_exports(wirer: &mut Wirer, path: &str) {
    for (name, export) in top_level(wirer) {
        if let Some(method) = method_named(name).filter(|_| !name.contains(char::is_lowercase)) {
            add_export(wirer, export, Some(method), path);
        }
    }
}

pub fn add_export<'w, 't>(
    wirer: &'w mut Wirer<'t>,
    export: Code<'t>,
    method: Option<&str>,
    path: &str,
) -> &'w mut Route {
    let route = wirer.route(export, method, path);
    match export.value() {
        Some(value) if value.is_reference() => route.handlers = Vec::from_iter(value.pointer()),
        Some(value) => {
            route.handlers = vec![value.declared()];
            route.extras.extend(value.pointer().filter(|_| value.is(Shape::Call)));
        }
        None => {}
    }
    route
}
