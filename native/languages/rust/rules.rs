//! Rust's tree of modules, and the crates that a path can start from.

use std::collections::HashMap;

use shadowgraph_resolve::{Company, FileId, Key, Lookup, Module, Rules};
use shadowgraph_syntax::facts::Facts;

use super::cargo::{self, Package};
use crate::Manifest;
use crate::paths::{child, file_name, folder, folders_above, join, within};
use crate::word_list::WordList;

static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));
const STANDARD_CRATES: [&str; 4] = ["std", "core", "alloc", "proc_macro"];
/// Every file directly in one of these folders of a package is a crate.
const TARGET_FOLDERS: [&str; 5] = ["", "src/bin", "tests", "examples", "benches"];

pub struct RustRules {
    packages: HashMap<String, Package>,
}

impl RustRules {
    pub fn new(manifests: &[Manifest]) -> Self {
        Self { packages: cargo::packages(manifests) }
    }

    fn package_of<'p>(&self, path: &'p str) -> Option<(&'p str, &Package)> {
        folders_above(path).find_map(|home| Some((home, self.packages.get(home)?)))
    }

    fn is_root(&self, path: &str) -> bool {
        matches!(file_name(path), "lib.rs" | "main.rs")
            || self.package_of(path).is_some_and(|(home, package)| {
                package.roots.iter().any(|root| root == path)
                    || within(folder(path), home).is_some_and(|it| TARGET_FOLDERS.contains(&it))
            })
    }

    /// The files that `mod` may mean. The specifier is `./` and the names of the modules, or else
    /// the path that an attribute gives.
    fn declared_files(&self, path: &str, specifier: &str) -> Vec<String> {
        if specifier.ends_with(".rs") {
            return Vec::from_iter(join(folder(path), specifier));
        }
        let owns_folder = file_name(path) == "mod.rs" || self.is_root(path);
        let home = if owns_folder { folder(path) } else { path.trim_end_matches(".rs") };
        let stem =
            specifier.strip_prefix("./").and_then(|names| join(home, &names.replace("r#", "")));
        stem.into_iter().flat_map(|stem| [format!("{stem}.rs"), child(&stem, "mod.rs")]).collect()
    }

    fn named_crate(&self, from: &str, name: &str, lookup: &Lookup) -> Option<Module> {
        let library = |package: &Package| lookup.file_at(&package.library.1).map(Module::File);
        let (_, package) = self.package_of(from)?;
        match package.dependencies.get(name) {
            Some(home) => {
                let local = home.as_ref().and_then(|home| self.packages.get(home));
                Some(local.and_then(library).unwrap_or_else(|| Module::External(name.into())))
            }
            None => Some(package).filter(|own| own.library.0 == name).and_then(library),
        }
    }
}

impl Rules for RustRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let path = lookup.path(from);
        if specifier.contains('.') {
            let files = self.declared_files(path, specifier);
            let file = files.iter().find_map(|each| lookup.file_at(each));
            return file.map_or(Module::Missing, Module::File);
        }
        if self.is_standard(specifier) {
            return Module::External(specifier.into());
        }
        self.named_crate(path, specifier, lookup).unwrap_or(Module::Missing)
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        self.package_of(lookup.path(file)).map_or(".".into(), |(_, package)| package.name.clone())
    }

    fn is_standard(&self, specifier: &str) -> bool {
        specifier.split([':', '.']).next().is_some_and(|first| STANDARD_CRATES.contains(&first))
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        match [from, twin].map(|file| self.package_of(lookup.path(file))) {
            [Some((home, package)), Some((other, _))] if home != other => {
                let is_used = package.dependencies.values().flatten().any(|each| each == other);
                if is_used { Company::Possible } else { Company::Never }
            }
            _ => Company::Usual,
        }
    }

    fn provides(&self, path: &str, facts: &Facts) -> Vec<Key> {
        let specifiers = facts.imports.iter().map(|import| facts.name(import.specifier));
        let files = specifiers.flat_map(|specifier| self.declared_files(path, specifier));
        files.map(|file| declaration_key(&file)).collect()
    }

    fn parent_module(&self, file: FileId, lookup: &Lookup) -> Option<FileId> {
        let path = lookup.path(file);
        let declaring = lookup.providers(declaration_key(path));
        if !declaring.is_empty() || self.is_root(path) {
            return declaring.first().copied();
        }
        // A macro may declare it.
        let own = path.strip_suffix("/mod.rs").unwrap_or(path);
        let inside = ["mod.rs", "lib.rs", "main.rs"].map(|name| child(folder(own), name));
        let mut usual = [format!("{}.rs", folder(own))].into_iter().chain(inside);
        usual.find_map(|each| lookup.file_at(&each)).filter(|&parent| parent != file)
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        let (_, name) = external.rsplit_once('.')?;
        // Libraries have aliases and stand-ins of their own for these.
        let like = match name {
            "FxHashMap" | "AHashMap" | "IndexMap" => "HashMap",
            "FxHashSet" | "AHashSet" | "IndexSet" => "HashSet",
            "Result" | "HashMap" | "HashSet" | "Mutex" | "RwLock" | "OnceCell" | "Future" => name,
            "Lazy" if external.starts_with("once_cell.") => "LazyLock",
            _ if self.is_standard(external) && !external.contains(".fs.") => name,
            _ => return None,
        };
        let is_function =
            ["mem.take", "mem.replace", "iter.once"].iter().any(|it| external.ends_with(it));
        match is_function {
            true => Some(format!("__{like}")),
            false => like.starts_with(char::is_uppercase).then(|| like.to_owned()),
        }
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

fn declaration_key(path: &str) -> Key {
    Key::new(&["rust", "module", path])
}
