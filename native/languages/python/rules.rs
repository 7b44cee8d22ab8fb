//! How Python finds modules.

use shadowgraph_resolve::{FileId, Key, Lookup, Module, Rules};
use shadowgraph_syntax::facts::Facts;

use crate::Manifest;
use crate::paths::{child, file_name, folder, folders_above, join, shared_depth, within};
use crate::word_list::WordList;

static STANDARD_MODULES: WordList = WordList::new(include_str!("standard-modules.txt"));
static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));
/// The folders of a project in which its packages conventionally stand.
const SOURCE_FOLDERS: [&str; 3] = ["", "src", "lib"];
/// Built in, or loaded before any script, so that no file can take their place.
static PRELOADED_MODULES: WordList = WordList::new(
    "__future__ _thread abc atexit builtins codecs encodings errno faulthandler gc genericpath \
     importlib io itertools marshal ntpath os posix posixpath pwd runpy site stat sys time zipimport",
);

struct PythonRules {
    /// The folders that hold a project file.
    projects: Vec<String>,
}

pub fn is_manifest(name: &str) -> bool {
    matches!(name, "pyproject.toml" | "setup.cfg" | "setup.py" | "manage.py")
}

pub fn for_workspace(manifests: &[Manifest]) -> Box<dyn Rules> {
    let own = manifests.iter().filter(|manifest| is_manifest(file_name(&manifest.path)));
    let mut projects: Vec<String> = own.map(|manifest| folder(&manifest.path).to_owned()).collect();
    projects.sort();
    projects.dedup();
    Box::new(PythonRules { projects })
}

impl PythonRules {
    /// Where absolute imports are sought: the folders around the file that are outside any
    /// package, nearest first, and then the workspace's other projects.
    fn search_path(&self, path: &str, lookup: &Lookup) -> Vec<String> {
        let above: Vec<&str> = folders_above(path).collect();
        let outermost_package =
            above.iter().rposition(|each| !each.is_empty() && is_package(each, lookup));
        let (inside, outside) = above.split_at(outermost_package.map_or(0, |index| index + 1));
        let mut projects: Vec<&str> = self.projects.iter().map(String::as_str).collect();
        projects.sort_by_key(|project| std::cmp::Reverse(shared_depth(project, path)));
        let roots = outside
            .iter()
            .chain(&projects)
            .flat_map(|root| SOURCE_FOLDERS.map(|source| child(root, source)));
        // A script in a plain folder inside a package still sees its neighbours.
        let scripts =
            inside.iter().filter(|each| !is_package(each, lookup)).map(|each| (*each).to_owned());
        let mut search_path: Vec<String> = Vec::new();
        for root in roots.chain(scripts) {
            if !search_path.contains(&root) && (root.is_empty() || !is_package(&root, lookup)) {
                search_path.push(root);
            }
        }
        search_path
    }

    fn source_roots(&self) -> impl Iterator<Item = String> {
        let projects = self.projects.iter().map(String::as_str).chain([""]);
        projects.flat_map(|project| SOURCE_FOLDERS.map(|source| child(project, source)))
    }

    fn absolute(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let roots = self.search_path(lookup.path(from), lookup);
        let relative = specifier.replace('.', "/");
        let top = relative.split('/').next().unwrap_or_default();
        let in_roots =
            |relative: &str| roots.iter().map(|root| child(root, relative)).collect::<Vec<_>>();
        match first_module(&in_roots(&relative), lookup) {
            // Any folder can be a namespace package, but a library of its name would win. So it
            // only counts where a project's packages stand.
            Some(Module::Folders(folders))
                if relative == top
                    && !folders
                        .iter()
                        .any(|each| self.source_roots().any(|root| root == folder(each))) =>
            {
                Module::External(specifier.into())
            }
            Some(module)
                if module != Module::File(from)
                    || relative != top
                    || is_package_file(lookup.path(from)) =>
            {
                module
            }
            _ if relative != top
                && matches!(first_module(&in_roots(top), lookup), Some(Module::File(file)) if is_package_file(lookup.path(file))) =>
            {
                Module::Missing
            }
            _ => Module::External(specifier.into()),
        }
    }
}

impl Rules for PythonRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let name = specifier.trim_start_matches('.');
        match specifier.len() - name.len() {
            0 if self.is_standard(specifier) => beside_script(from, specifier, lookup)
                .unwrap_or_else(|| Module::External(specifier.into())),
            0 => self.absolute(from, specifier, lookup),
            dots => join(
                folder(lookup.path(from)),
                &["../".repeat(dots - 1), name.replace('.', "/")].concat(),
            )
            .and_then(|path| first_module(&[path], lookup))
            .unwrap_or(Module::Missing),
        }
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        let path = lookup.path(file);
        let roots = self.source_roots().filter(|root| root.is_empty() || !is_package(root, lookup));
        let inside =
            roots.filter_map(|root| within(folder(path), &root)).min_by_key(|rest| rest.len());
        match inside.unwrap_or_default() {
            "" if folder(path).is_empty() => ".".to_owned(),
            "" => folder(path).replace('/', "."),
            rest => rest.replace('/', "."),
        }
    }

    fn is_standard(&self, specifier: &str) -> bool {
        let top = specifier.split('.').next();
        top.is_some_and(|top| STANDARD_MODULES.contains(top))
    }

    fn provides(&self, path: &str, _facts: &Facts) -> Vec<Key> {
        let module = if is_package_file(path) { folder(path) } else { path };
        let name = file_name(module).split('.').next().map(module_key);
        folders_above(path).filter(|each| !each.is_empty()).map(folder_key).chain(name).collect()
    }

    fn has_module_named(&self, name: &str, lookup: &Lookup) -> bool {
        !lookup.providers(module_key(name)).is_empty()
    }

    fn submodule(&self, parent: &Module, name: &str, lookup: &Lookup) -> Option<Module> {
        let candidates = match parent {
            Module::File(file) if is_package_file(lookup.path(*file)) => {
                vec![child(folder(lookup.path(*file)), name)]
            }
            Module::Folders(folders) => folders.iter().map(|each| child(each, name)).collect(),
            _ => return None,
        };
        first_module(&candidates, lookup)
    }

    fn wildcard_takes(&self, name: &str, module: &Facts) -> bool {
        match module.public_names.as_slice() {
            [] => !name.starts_with('_'),
            listed => listed.iter().any(|&each| module.name(each) == name),
        }
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        let (module, name) = external.rsplit_once('.')?;
        let described = match (module, name) {
            (
                "typing" | "typing_extensions" | "collections" | "collections.abc" | "abc"
                | "builtins",
                _,
            ) => match name {
                "List" | "MutableSequence" | "Deque" | "deque" | "UserList" => "list",
                "Dict" | "Mapping" | "MutableMapping" | "OrderedDict" | "ChainMap" | "UserDict" => {
                    "dict"
                }
                "DefaultDict" => "defaultdict",
                "Set" | "FrozenSet" | "AbstractSet" | "MutableSet" => "set",
                "Tuple" => "tuple",
                "Collection" | "Reversible" | "AsyncIterable" | "KeysView" | "ValuesView" => {
                    "Iterable"
                }
                "AsyncIterator" | "AsyncGenerator" => "Iterator",
                "AsyncContextManager" => "ContextManager",
                other => other,
            },
            ("contextlib", "AbstractContextManager") => "ContextManager",
            ("copy", "copy" | "deepcopy") | ("dataclasses", "replace") | ("weakref", "proxy") => {
                "copy"
            }
            ("functools", "partial") | ("weakref", "ref") | ("dataclasses", "InitVar") => name,
            ("contextvars", "ContextVar")
            | ("queue" | "asyncio", "Queue")
            | ("asyncio" | "concurrent.futures", "Future") => "ContextVar",
            ("weakref", "WeakValueDictionary" | "WeakKeyDictionary") => "dict",
            _ => return None,
        };
        Some(described.to_owned())
    }

    fn is_library_method(&self, name: &str) -> bool {
        name.starts_with("__") && name.ends_with("__") || LIBRARY_METHODS.contains(name)
    }

    fn fixture_files(&self, test: FileId, lookup: &Lookup) -> Vec<FileId> {
        folders_above(lookup.path(test))
            .filter_map(|each| lookup.file_at(&child(each, "conftest.py")))
            .collect()
    }
}

/// A script's own folder is searched before the standard library. A module of a package is no script.
fn beside_script(from: FileId, specifier: &str, lookup: &Lookup) -> Option<Module> {
    let path = lookup.path(from);
    if PRELOADED_MODULES.contains(specifier)
        || folders_above(path).any(|each| is_package(each, lookup))
    {
        return None;
    }
    let sibling = lookup.file_at(&child(folder(path), &format!("{specifier}.py")))?;
    let facts = lookup.facts(from);
    let is_in_package = facts.imports.iter().any(|it| facts.name(it.specifier).starts_with('.'));
    (sibling != from && !is_in_package).then_some(Module::File(sibling))
}

/// A package or module at any of the paths wins over folders that only make a namespace package.
fn first_module(paths: &[String], lookup: &Lookup) -> Option<Module> {
    let files = |path: &String| {
        [
            child(path, "__init__.py"),
            format!("{path}.py"),
            child(path, "__init__.pyi"),
            format!("{path}.pyi"),
        ]
    };
    if let Some(file) = paths.iter().flat_map(files).find_map(|file| lookup.file_at(&file)) {
        return Some(Module::File(file));
    }
    let folders: Vec<String> = paths
        .iter()
        .filter(|path| path.is_empty() || !lookup.providers(folder_key(path)).is_empty())
        .cloned()
        .collect();
    (!folders.is_empty()).then(|| Module::Folders(folders.into()))
}

fn is_package(folder: &str, lookup: &Lookup) -> bool {
    lookup.file_at(&child(folder, "__init__.py")).is_some()
}

fn is_package_file(path: &str) -> bool {
    file_name(path).starts_with("__init__.")
}

fn folder_key(folder: &str) -> Key {
    Key::new(&["python folder", folder])
}

fn module_key(name: &str) -> Key {
    Key::new(&["python module", name])
}
