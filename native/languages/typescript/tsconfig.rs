//! The `paths` and `baseUrl` of `tsconfig.json` and its kin.

use serde_json::Value;

use super::packages::{Packages, read_json, substitute};
use crate::Manifest;
use crate::paths::{file_name, folder, folders_above, join};

const MAX_EXTENDS_DEPTH: u32 = 8;

pub struct Configs {
    /// In each folder, the plain `tsconfig.json` comes first.
    all: Vec<Config>,
}

#[derive(Default)]
struct Config {
    folder: String,
    base_url: Option<String>,
    /// The folder of the file that gave `paths`, and those.
    paths: Option<(String, serde_json::Map<String, Value>)>,
}

pub fn is_config(name: &str) -> bool {
    (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json")
}

/// Whether it is a config, or is named as the bases that configs extend usually are.
pub fn may_be_config(name: &str) -> bool {
    is_config(name)
        || name.ends_with(".json")
            && ["base", "tsconfig", "paths"]
                .iter()
                .any(|word| name.split(['.', '-']).any(|part| part == *word))
}

impl Configs {
    pub fn new(manifests: &[Manifest], packages: &Packages) -> Self {
        let mut own: Vec<&Manifest> =
            manifests.iter().filter(|each| is_config(file_name(&each.path))).collect();
        own.sort_by_key(|each| each.path.len());
        let load = |manifest: &&Manifest| {
            let mut config =
                Config { folder: folder(&manifest.path).to_owned(), ..Config::default() };
            config.apply(manifest, manifests, packages, 0);
            config
        };
        Self { all: own.iter().map(load).collect() }
    }

    /// The paths that a bare specifier may mean in the file `from`, best first. Every config beside
    /// the nearest counts, since a `tsconfig.json` often only refers to its neighbours.
    pub fn candidates(&self, from: &str, specifier: &str) -> Vec<String> {
        let nearest =
            folders_above(from).find(|each| self.all.iter().any(|config| config.folder == *each));
        let mut candidates = Vec::new();
        for config in self.all.iter().filter(|config| Some(config.folder.as_str()) == nearest) {
            if let Some((declared_in, paths)) = &config.paths {
                let base = config.base_url.as_ref().unwrap_or(declared_in);
                candidates.extend(
                    substitute(paths, specifier).iter().filter_map(|target| join(base, target)),
                );
            }
            candidates.extend(config.base_url.as_ref().and_then(|base| join(base, specifier)));
        }
        candidates
    }
}

impl Config {
    fn apply(&mut self, manifest: &Manifest, all: &[Manifest], packages: &Packages, depth: u32) {
        let (json, home) = (read_json(&manifest.text), folder(&manifest.path));
        let extends = json["extends"]
            .as_array()
            .map_or(std::slice::from_ref(&json["extends"]), Vec::as_slice);
        for name in extends.iter().filter_map(Value::as_str).filter(|_| depth < MAX_EXTENDS_DEPTH) {
            let path = if name.starts_with('.') {
                join(home, name)
            } else {
                packages.folder_path(home, name)
            };
            let spellings = path.iter().flat_map(|path| {
                [path.clone(), format!("{path}.json"), format!("{path}/tsconfig.json")]
            });
            if let Some(base) =
                spellings.into_iter().find_map(|path| all.iter().find(|each| each.path == path))
            {
                self.apply(base, all, packages, depth + 1);
            }
        }
        let options = &json["compilerOptions"];
        if let Some(base_url) = options["baseUrl"].as_str() {
            self.base_url = join(home, base_url);
        }
        if let Some(paths) = options["paths"].as_object() {
            self.paths = Some((home.to_owned(), paths.clone()));
        }
    }
}
