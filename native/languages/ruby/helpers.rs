//! The methods that Rails lends to views: those of `app/helpers`, and those that a controller names
//! in `helper_method`. Helpers can call each other too, since they are all mixed into one object.

use shadowgraph_resolve::{FileId, Key, Lookup};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{Expr, Facts, Reference};

use super::views::{application, is_view};

pub fn provides(path: &str, facts: &Facts) -> Vec<Key> {
    let mut names = Vec::new();
    if is_helper(path) {
        let methods = facts.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Method);
        names.extend(methods.map(|method| method.name));
    }
    let names_method = |each: &&Reference| matches!(facts[each.expr], Expr::Method(_));
    for after in facts.references.split(|it| facts.name(it.name) == "helper_method").skip(1) {
        names.extend(after.iter().take_while(names_method).map(|method| method.name));
    }
    names.into_iter().map(|name| key(facts.name(name))).collect()
}

pub fn files_with(name: &str, from: FileId, lookup: &Lookup) -> Vec<FileId> {
    let path = lookup.path(from);
    if !is_view(path) && !is_helper(path) {
        return Vec::new();
    }
    // A repository may hold several applications.
    let is_own = |&file: &FileId| application(lookup.path(file)) == application(path);
    let mut files = lookup.providers(key(name));
    if files.iter().any(is_own) {
        files.retain(is_own);
    }
    files
}

fn is_helper(path: &str) -> bool {
    path.starts_with("app/helpers/") || path.contains("/app/helpers/")
}

fn key(name: &str) -> Key {
    Key::new(&["ruby", "helper", name])
}
