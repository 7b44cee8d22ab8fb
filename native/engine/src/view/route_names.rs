//! The full names of routes, for a version of a file that is not in the graph.
//!
//! A file alone gives only the end of a route's path. The rest is taken from the graph's version.

use shadowgraph_syntax::{Symbol, SymbolKind};

/// Names each route of `version` as its counterpart in `indexed` is. One that has none gets the
/// prefix that a neighbour has.
pub(super) fn name_routes(version: &mut [Symbol], indexed: &[Symbol]) {
    let is_route = |symbol: &&Symbol| symbol.name.kind == SymbolKind::Route;
    let mut free: Vec<&Symbol> = indexed.iter().filter(is_route).collect();
    let mut unnamed: Vec<usize> =
        (0..version.len()).filter(|&at| is_route(&&version[at])).collect();
    let mut prefixes: Vec<(usize, String)> = Vec::new();
    let tests: [fn(&Symbol, &Symbol) -> bool; 3] = [
        |own, full| own.fingerprint == full.fingerprint && prefix_of(own, full).is_some(),
        |own, full| own.fingerprint == full.fingerprint && parts(own).0 == parts(full).0,
        |own, full| prefix_of(own, full).is_some(),
    ];
    for is_counterpart in tests {
        unnamed.retain(|&at| {
            let found = free.iter().position(|full| is_counterpart(&version[at], full));
            let Some(full) = found.map(|index| free.remove(index)) else { return true };
            prefixes.extend(prefix_of(&version[at], full).map(|prefix| (at, prefix.to_owned())));
            version[at].name = full.name.clone();
            false
        });
    }
    for at in unnamed {
        if let Some((_, prefix)) = prefixes.iter().min_by_key(|(other, _)| other.abs_diff(at)) {
            let (method, path) = parts(&version[at]);
            version[at].name.qualified = format!("{method} {prefix}{path}");
        }
    }
}

/// The method and the path.
fn parts(route: &Symbol) -> (&str, &str) {
    route.name.qualified.split_once(' ').unwrap_or_default()
}

/// What the full path has before the file's own.
fn prefix_of<'f>(own: &Symbol, full: &'f Symbol) -> Option<&'f str> {
    let ((own_method, own_path), (method, path)) = (parts(own), parts(full));
    // A first parameter may be a constant, whose text only the graph has.
    let own_path = match own_path.strip_prefix("/{").and_then(|rest| rest.split_once('}')) {
        Some((_, rest)) if !path.ends_with(own_path) && rest.len() > 1 => rest,
        _ => own_path,
    };
    let prefix = path.strip_suffix(own_path).or((own_path == "/").then_some(path));
    prefix.filter(|_| own_method == method)
}
