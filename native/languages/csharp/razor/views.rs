//! Which `.cshtml` file ASP.NET shows for a name.

use shadowgraph_resolve::{FileId, Key, Lookup, SymbolRef, ViewName};
use shadowgraph_syntax::facts::SymbolIndex;

use crate::paths::{child, file_name, folder, folders_above, shared_depth};

pub const EXTENSION: &str = ".cshtml";

pub fn provides(path: &str) -> Option<Key> {
    file_name(path).strip_suffix(EXTENSION).map(key)
}

/// With the `_ViewStart` files that run before it, unless it is a partial or a layout.
pub fn shown(from: FileId, name: ViewName, lookup: &Lookup) -> Vec<SymbolRef> {
    let Some(view) = find(lookup.path(from), name, lookup) else { return Vec::new() };
    let path = lookup.path(view);
    let is_page = !file_name(path).starts_with('_') && !lookup.path(from).ends_with(EXTENSION);
    let folders = folders_above(path).filter(|_| is_page);
    let starts = folders.filter_map(|each| lookup.file_at(&child(each, "_ViewStart.cshtml")));
    [view].into_iter().chain(starts).filter_map(|file| class_of(file, lookup)).collect()
}

fn find(from: &str, name: ViewName, lookup: &Lookup) -> Option<FileId> {
    let class = file_name(from).split('.').next().unwrap_or_default();
    let name = match name {
        ViewName::OfFunction(_) if from.ends_with(".cshtml.cs") => {
            return lookup.file_at(from.strip_suffix(".cs")?);
        }
        ViewName::OfFunction("Invoke" | "InvokeAsync") => "Default",
        ViewName::OfFunction(action) => action.strip_suffix("Async").unwrap_or(action),
        ViewName::Written(name) => name.trim_start_matches(['~', '.', '/']),
    };
    let name = name.strip_suffix(EXTENSION).unwrap_or(name);
    let owner = class.trim_end_matches("Controller").trim_end_matches("ViewComponent");
    let rank = |view: &str| {
        let home = folder(view);
        let is_own = match folder(name) {
            "" => file_name(home) == owner || folders_above(from).any(|each| each == home),
            written => home.ends_with(written),
        };
        let is_shared = !name.contains('/') && file_name(home) == "Shared";
        (is_own || is_shared).then(|| (shared_depth(from, view), is_own))
    };
    let files = lookup.providers(key(file_name(name))).into_iter().rev();
    let ranked = files.filter_map(|file| Some((rank(lookup.path(file))?, file)));
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, file)| file)
}

fn class_of(file: FileId, lookup: &Lookup) -> Option<SymbolRef> {
    let mut symbols = (0..).map(SymbolIndex).zip(&lookup.facts(file).symbols);
    symbols.find(|(_, symbol)| symbol.kind.is_type()).map(|(index, _)| SymbolRef { file, index })
}

fn key(name: &str) -> Key {
    Key::new(&["c#", "view", name])
}
