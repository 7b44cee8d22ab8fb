//! The programs and libraries that a project's manifests declare.

use serde_json::Value;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolKind;

use crate::api::EntryKind;
use crate::view::Table;
use crate::view::View;

const SCRIPT_EXTENSIONS: [&str; 7] = ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"];

/// Its kind, its file, and the name of a symbol in that.
type Declared = (EntryKind, RepoPath, Option<String>);

/// Those of the outermost manifests first.
pub fn declared_entries(view: &View) -> Vec<Declared> {
    let mut files: Vec<&RepoPath> =
        view.listing.into_iter().flat_map(|listing| &listing.all).collect();
    files.sort_by_cached_key(|path| path.as_str().matches('/').count());
    let mut declared = Vec::new();
    for path in files {
        let (folder, name) = path.split();
        let read = match name {
            "package.json" => node_entries,
            "pyproject.toml" => python_entries,
            "go.mod" => go_entries,
            _ => continue,
        };
        if view.is_product(path) {
            declared.extend(read(view, folder, &read_manifest(view, path)));
        }
    }
    declared
}

fn node_entries(view: &View, folder: &str, manifest: &Value) -> Vec<Declared> {
    let fields = [
        (EntryKind::Program, "bin"),
        (EntryKind::Library, "exports"),
        (EntryKind::Library, "main"),
    ];
    let mut declared = Vec::new();
    for (kind, field) in fields {
        let sources = strings(&manifest[field]).into_iter();
        let sources = sources.filter_map(|built| source_of_script(view, folder, built));
        declared.extend(sources.map(|path| (kind, path, None)));
    }
    declared
}

/// `dist/esm/ajax/index.js` is taken to be built from `src/ajax/index.ts`.
fn source_of_script(view: &View, folder: &str, built: &str) -> Option<RepoPath> {
    let stem = built.trim_start_matches("./");
    let stem = stem.rsplit_once('.').map_or(stem, |(stem, _)| stem).trim_end_matches(".d");
    let tails = std::iter::successors(Some(stem), |rest| Some(rest.split_once('/')?.1));
    let stems = tails.flat_map(|tail| [tail.to_owned(), format!("src/{tail}")]);
    let names = stems.flat_map(|stem| SCRIPT_EXTENSIONS.map(|ending| format!("{stem}.{ending}")));
    first_source(view, folder, names)
}

fn python_entries(view: &View, folder: &str, manifest: &Value) -> Vec<Declared> {
    let module = |name: &str| {
        let stem = name.trim().replace('.', "/");
        let files = [format!("{stem}.py"), format!("{stem}/__init__.py")].into_iter();
        first_source(view, folder, files.flat_map(|file| [format!("src/{file}"), file]))
    };
    let mut declared = Vec::new();
    for project in [&manifest["project"], &manifest["tool"]["poetry"]] {
        declared.extend(strings(&project["scripts"]).into_iter().filter_map(|script| {
            let (name, function) = script.split_once(':')?;
            Some((EntryKind::Program, module(name)?, Some(function.trim().to_owned())))
        }));
        let package = project["name"].as_str().map(|name| name.to_lowercase().replace('-', "_"));
        let package = package.and_then(|name| module(&name));
        declared.extend(package.map(|path| (EntryKind::Library, path, None)));
    }
    declared
}

/// A module's own package stands for it, by the file that exports the most functions.
fn go_entries(view: &View, folder: &str, _: &Value) -> Vec<Declared> {
    let files = view.files.iter().filter(|(path, _)| {
        path.split().0 == folder && path.as_str().ends_with(".go") && view.is_product(path)
    });
    let tables: Vec<_> = files.filter_map(|(path, _)| view.table(path).ok()?).collect();
    let functions = |table: &Table| {
        let free = table
            .symbols
            .iter()
            .filter(|symbol| symbol.name.kind == SymbolKind::Function && symbol.parent == 0);
        free.map(|symbol| symbol.name.qualified.clone()).collect::<Vec<_>>()
    };
    if tables.iter().any(|table| functions(table).iter().any(|name| name == "main")) {
        return Vec::new();
    }
    let offered = |table: &Table| {
        functions(table).iter().filter(|name| name.starts_with(char::is_uppercase)).count()
    };
    let widest = tables.iter().max_by_key(|table| offered(table));
    widest.map(|table| (EntryKind::Library, table.path.clone(), None)).into_iter().collect()
}

fn first_source(
    view: &View,
    folder: &str,
    names: impl Iterator<Item = String>,
) -> Option<RepoPath> {
    names
        .filter_map(|name| RepoPath::new(&format!("./{folder}/{name}")))
        .find(|path| view.files.at(path.as_str()).is_some() && view.is_product(path))
}

/// Null if it is missing or damaged.
pub fn read_manifest(view: &View, path: &RepoPath) -> Value {
    let Ok(text) = view.text(path) else { return Value::Null };
    let (format, parsed) = match path.as_str().rsplit('.').next() {
        Some("json") => ("JSON", serde_json::from_str(text.as_str()).ok()),
        Some("toml") => ("TOML", toml::from_str(text.as_str()).ok()),
        _ => return Value::Null,
    };
    parsed.unwrap_or_else(|| {
        view.warn(format!("{path} is not valid {format}, so what it declares is left out"));
        Value::Null
    })
}

/// At any depth, in order.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
