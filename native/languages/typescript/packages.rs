//! The workspace's own `package.json` files. They are found by name, not through `node_modules`,
//! so that a fresh clone with nothing installed or built resolves like any other.

use serde_json::{Map, Value};

use crate::Manifest;
use crate::paths::{child, file_name, folder, join, shared_depth, within};

/// Folders that conventionally hold what is built from `src`.
const BUILD_FOLDERS: &[&str] =
    &["dist", "lib", "build", "out", "esm", "es", "cjs", "mjs", "commonjs", "types"];
const ENTRY_FIELDS: &[&str] = &["source", "types", "typings", "module", "main"];
const DEPENDENCY_FIELDS: &[&str] = &["dependencies", "devDependencies", "peerDependencies"];

pub struct Packages {
    all: Vec<Package>,
}

pub struct Package {
    pub folder: String,
    json: Value,
}

impl Packages {
    pub fn new(manifests: &[Manifest]) -> Self {
        let own = manifests.iter().filter(|each| file_name(&each.path) == "package.json");
        Self {
            all: own
                .map(|each| Package {
                    folder: folder(&each.path).to_owned(),
                    json: read_json(&each.text),
                })
                .collect(),
        }
    }

    /// The nearest package with a name that holds `path`.
    pub fn around(&self, path: &str) -> Option<&Package> {
        let around = self.all.iter().filter(|package| within(path, &package.folder).is_some());
        around.max_by_key(|package| (package.name().is_some(), package.folder.len()))
    }

    /// That of the nearest package that holds `path`, with a name or without.
    pub fn nearest_folder(&self, path: &str) -> Option<&str> {
        let folders = self.all.iter().map(|package| package.folder.as_str());
        folders.filter(|folder| within(path, folder).is_some()).max_by_key(|folder| folder.len())
    }

    /// The folders of those that depend on this one in any way.
    pub fn depending_on(&self, name: &str) -> impl Iterator<Item = &str> {
        let depends = move |package: &&Package| {
            DEPENDENCY_FIELDS.iter().any(|field| package.json[field].get(name).is_some())
        };
        self.all.iter().filter(depends).map(|package| package.folder.as_str())
    }

    /// The paths that a bare specifier may mean, best first. None if it is no package of ours.
    pub fn candidates(&self, from: &str, specifier: &str) -> Option<Vec<String>> {
        if specifier.starts_with('#') {
            let package = self.around(from)?;
            return Some(
                package.sources(substitute(package.json["imports"].as_object()?, specifier)),
            );
        }
        let (package, subpath) = self.named(from, specifier)?;
        let exports = &package.json["exports"];
        let mut targets =
            match exports.as_object().filter(|map| map.keys().any(|key| key.starts_with('.'))) {
                Some(map) => substitute(map, &child(".", subpath)),
                None if subpath.is_empty() => strings(exports),
                None => Vec::new(),
            };
        if subpath.is_empty() {
            targets.extend(package.entries());
        }
        targets.extend([subpath.to_owned(), child("src", subpath)]);
        Some(package.sources(targets))
    }

    /// The entry points of the package in that folder.
    pub fn entries_of(&self, folder: &str) -> Vec<String> {
        let package = self.all.iter().find(|package| package.folder == folder);
        package.map_or_else(Vec::new, |package| package.sources(package.entries().collect()))
    }

    /// The path that `package/file` names, ignoring any `exports`.
    pub fn folder_path(&self, from: &str, specifier: &str) -> Option<String> {
        self.named(from, specifier).map(|(package, subpath)| child(&package.folder, subpath))
    }

    fn named<'s>(&self, from: &str, specifier: &'s str) -> Option<(&Package, &'s str)> {
        let matching = self
            .all
            .iter()
            .filter_map(|package| Some((package, within(specifier, package.name()?)?)));
        matching.max_by_key(|(package, _)| {
            (shared_depth(&package.folder, from), std::cmp::Reverse(package.folder.len()))
        })
    }
}

impl Package {
    pub fn name(&self) -> Option<&str> {
        self.json["name"].as_str().filter(|name| !name.is_empty())
    }

    fn entries(&self) -> impl Iterator<Item = String> {
        ENTRY_FIELDS.iter().flat_map(|field| strings(&self.json[field]))
    }

    /// Each target, after the source that it would be built from.
    fn sources(&self, targets: Vec<String>) -> Vec<String> {
        let mut paths = Vec::new();
        for target in &targets {
            let parts: Vec<&str> = target.trim_start_matches("./").split('/').collect();
            let built = parts.iter().take_while(|part| BUILD_FOLDERS.contains(part)).count();
            for skipped in 1..=built {
                paths.push(child("src", &parts[skipped..].join("/")));
            }
            paths.push(target.clone());
        }
        paths.iter().filter_map(|path| join(&self.folder, path)).collect()
    }
}

/// Null if it does not parse: half-typed files are normal.
pub fn read_json(text: &str) -> Value {
    jsonc_parser::parse_to_serde_value(text, &jsonc_parser::ParseOptions::default())
        .unwrap_or_default()
}

/// The targets of the most specific key that matches, with its `*` filled in.
pub fn substitute(patterns: &Map<String, Value>, specifier: &str) -> Vec<String> {
    if let Some(exact) = patterns.get(specifier) {
        return strings(exact);
    }
    let matching = patterns.iter().filter_map(|(pattern, targets)| {
        let (prefix, suffix) = pattern.split_once('*')?;
        Some((prefix.len(), specifier.strip_prefix(prefix)?.strip_suffix(suffix)?, targets))
    });
    let Some((_, star, targets)) = matching.max_by_key(|(specificity, ..)| *specificity) else {
        return Vec::new();
    };
    strings(targets).iter().map(|target| target.replace('*', star)).collect()
}

/// Under any conditions: whichever of them is a source file here is the one wanted.
fn strings(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(conditions) => conditions.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
