//! The programs and libraries that a project's manifests declare.

use serde_json::Value;
use shadowgraph_languages::{Entry, Package};
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::api::EntryKind;
use crate::view::View;

/// Its kind, its file, and the name of a symbol in that.
type Declared = (EntryKind, RepoPath, Option<String>);

/// The folder of a manifest.
struct Folder<'v> {
    view: &'v View<'v>,
    path: &'v str,
    family: &'static str,
}

/// Those of the outermost manifests first.
pub fn declared_entries(view: &View) -> Vec<Declared> {
    let mut files: Vec<&RepoPath> =
        view.listing.into_iter().flat_map(|listing| &listing.all).collect();
    files.sort_by_cached_key(|path| path.as_str().matches('/').count());
    let (packagings, mut declared) = (view.project.languages.packagings(), Vec::new());
    for manifest in files {
        let (path, name) = manifest.split();
        let found = packagings.iter().find(|(_, packaging)| packaging.manifest == name);
        let Some((language, packaging)) = found.filter(|_| view.is_product(manifest)) else {
            continue;
        };
        let folder = Folder { view, path, family: language.definition.family };
        for entry in (packaging.entries)(&read_manifest(view, manifest), &folder) {
            let (kind, file, function) = match entry {
                Entry::Program(file, function) => (EntryKind::Program, file, function),
                Entry::Library(file) => (EntryKind::Library, file, None),
            };
            declared.extend(folder.join(&file).map(|file| (kind, file, function)));
        }
    }
    declared
}

impl Folder<'_> {
    fn join(&self, file: &str) -> Option<RepoPath> {
        RepoPath::new(&format!("./{}/{file}", self.path))
    }
}

impl Package for Folder<'_> {
    fn has(&self, file: &str) -> bool {
        self.join(file).is_some_and(|path| {
            self.view.files.at(path.as_str()).is_some() && self.view.is_product(&path)
        })
    }

    fn functions(&self) -> Vec<(String, Vec<String>)> {
        let is_free = |it: &&Symbol| it.name.kind == SymbolKind::Function && it.parent == 0;
        let mut found = Vec::new();
        for (path, _) in self.view.files.iter().filter(|(path, _)| path.split().0 == self.path) {
            if self.view.family(path) == Some(self.family)
                && self.view.is_product(path)
                && let Ok(Some(table)) = self.view.table(path)
            {
                let names =
                    table.symbols.iter().filter(is_free).map(|it| it.name.qualified.clone());
                found.push((path.split().1.to_owned(), names.collect()));
            }
        }
        found
    }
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
