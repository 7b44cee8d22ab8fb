//! PHP's namespaces and included files. A file says which namespace it is in, so Composer's
//! autoloading rules only decide between files that declare one name.

use serde_json::Value;
use shadowgraph_resolve::{Company, FileId, Key, Lookup, Module, Rules, SymbolRef, ViewName};
use shadowgraph_syntax::facts::{Facts, Flags, ScopeKind};

use super::views;
use crate::word_list::WordList;
use crate::{Manifest, paths};

static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));

pub struct PhpRules {
    /// The folder of each `composer.json`.
    projects: Vec<String>,
    /// From `psr-4`: the start of a namespace, and a folder that holds it.
    roots: Vec<(String, String)>,
}

impl PhpRules {
    pub fn new(manifests: &[Manifest]) -> Self {
        let mut rules = Self { projects: Vec::new(), roots: Vec::new() };
        for manifest in manifests.iter().filter(|it| paths::file_name(&it.path) == "composer.json")
        {
            let project = paths::folder(&manifest.path);
            let json: Value = serde_json::from_str(&manifest.text).unwrap_or_default();
            let maps = ["autoload", "autoload-dev"].map(|key| json[key]["psr-4"].as_object());
            for (prefix, folders) in maps.into_iter().flatten().flatten() {
                let folders =
                    folders.as_array().map_or(std::slice::from_ref(folders), Vec::as_slice);
                let folders = folders.iter().filter_map(|it| paths::join(project, it.as_str()?));
                rules.roots.extend(folders.map(|folder| (prefix.clone(), folder)));
            }
            rules.projects.push(project.to_owned());
        }
        rules
    }

    fn project<'p>(&self, path: &'p str) -> Option<&'p str> {
        paths::folders_above(path).find(|folder| self.projects.iter().any(|it| it == folder))
    }

    /// Whether the file is where the autoloader seeks the classes of its namespace.
    fn is_autoloaded(&self, path: &str, facts: &Facts) -> bool {
        let namespace = format!("{}\\", namespace_of(facts).unwrap_or_default());
        self.roots.iter().any(|(prefix, root)| {
            let folder = |rest: &str| paths::join(root, &rest.replace('\\', "/"));
            namespace.strip_prefix(prefix).and_then(folder).as_deref() == Some(paths::folder(path))
        })
    }
}

impl Rules for PhpRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        if !is_path(specifier) {
            return lookup
                .namespace(specifier)
                .unwrap_or_else(|| Module::External(specifier.into()));
        }
        let (path, facts) = (lookup.path(from), lookup.facts(from));
        let import = facts.imports.iter().find(|it| facts.name(it.specifier) == specifier);
        let flags = import.map_or(Flags::empty(), |import| import.flags);
        let inside = |folder: &str| lookup.file_at(&paths::join(folder, specifier)?);
        let found = if flags.contains(Flags::EXPLICIT) {
            let steps_up = usize::from(flags.contains(Flags::INSTANCE));
            paths::folders_above(path).nth(steps_up).and_then(inside)
        } else if specifier.starts_with('/') {
            None
        } else {
            // The folder from which the program runs is not known.
            inside(paths::folder(path)).or_else(|| inside(self.project(path).unwrap_or_default()))
        };
        found.map_or(Module::Missing, Module::File)
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        namespace_of(lookup.facts(file)).unwrap_or(".").to_owned()
    }

    /// Libraries have namespaces, and what comes with PHP has none.
    fn is_standard(&self, specifier: &str) -> bool {
        !specifier.contains('\\')
    }

    fn namespace_file(&self, namespace: &str, lookup: &Lookup) -> Option<FileId> {
        lookup.namespace_file(namespace)
    }

    /// Tests put stand-ins for built-in functions into the namespaces of the code under test.
    fn sees(&self, from: &str, declaring: &str) -> bool {
        !is_test(declaring) || is_test(from)
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        let path = lookup.path(twin);
        let is_loaded = self.project(lookup.path(from)) == self.project(path)
            && self.is_autoloaded(path, lookup.facts(twin));
        if twin == from || is_loaded { Company::Usual } else { Company::Possible }
    }

    fn views(&self, from: FileId, name: ViewName, lookup: &Lookup) -> Vec<SymbolRef> {
        let ViewName::Written(name) = name else { return Vec::new() };
        Vec::from_iter(views::shown(from, name, lookup).map(SymbolRef::top_level))
    }

    fn provides(&self, path: &str, _facts: &Facts) -> Vec<Key> {
        views::provides(path)
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

/// The first that the file declares.
fn namespace_of(facts: &Facts) -> Option<&str> {
    let mut namespaces = facts.scopes.iter().filter(|scope| scope.kind == ScopeKind::Namespace);
    namespaces.find_map(|scope| scope.name).map(|name| facts.name(name))
}

fn is_path(specifier: &str) -> bool {
    specifier.contains(['.', '/'])
}

/// A folder called `Test` holds base classes that a library offers to its users' tests.
fn is_test(path: &str) -> bool {
    paths::folder(path).split('/').any(|folder| matches!(folder, "test" | "tests" | "Tests"))
}
