//! Go's packages. A package's namespace is its folder and its name, so that an external test
//! package is apart from the one that it tests.

use shadowgraph_resolve::{Company, FileId, Key, Lookup, Module, Rules};
use shadowgraph_syntax::facts::Facts;

use super::builds::Constraint;
use super::modules::Modules;
use crate::Manifest;
use crate::paths::{file_name, folder, join};
use crate::word_list::WordList;

static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));

struct GoRules {
    modules: Modules,
}

pub fn for_workspace(manifests: &[Manifest]) -> Box<dyn Rules> {
    Box::new(GoRules { modules: Modules::new(manifests) })
}

impl Rules for GoRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let home = folder(lookup.path(from));
        let folders = match specifier.starts_with('.') {
            true => join(home, specifier).into_iter().collect(),
            false => self.modules.folders(home, specifier),
        };
        let file =
            folders.iter().find_map(|each| lookup.providers(package_key(each)).first().copied());
        match file.and_then(|file| self.namespace(lookup.path(file), lookup.facts(file))) {
            Some(namespace) => Module::Namespace(namespace.into()),
            None if self.modules.is_own(home, specifier) => Module::Missing,
            None => Module::External(specifier.into()),
        }
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        let home = folder(lookup.path(file));
        let path = self.modules.import_path(home).unwrap_or_else(|| home.to_owned());
        let is_external_test = package_name(lookup.facts(file)).ends_with("_test");
        [if path.is_empty() { "." } else { &path }, if is_external_test { "_test" } else { "" }]
            .concat()
    }

    fn is_standard(&self, specifier: &str) -> bool {
        specifier.split('/').next().is_some_and(|first| !first.contains('.'))
    }

    fn namespace(&self, path: &str, facts: &Facts) -> Option<String> {
        Some([folder(path), package_name(facts)].join("|"))
    }

    fn namespace_file(&self, namespace: &str, lookup: &Lookup) -> Option<FileId> {
        lookup.providers(package_key(namespace.rsplit_once('|')?.0)).first().copied()
    }

    fn sees(&self, from: &str, declaring: &str) -> bool {
        !is_test(declaring) || is_test(from) && folder(from) == folder(declaring)
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        let constraint = |file: FileId| {
            let facts = lookup.facts(file);
            Constraint::new(lookup.path(file), facts.build_condition.map(|line| facts.name(line)))
        };
        constraint(from).company(&constraint(twin))
    }

    fn provides(&self, path: &str, facts: &Facts) -> Vec<Key> {
        // Scripts that the build ignores often stand beside a package's own files.
        let is_importable = !is_test(path)
            && !matches!(package_name(facts), "main" | "ignore" | "documentation" | "");
        is_importable.then(|| package_key(folder(path))).into_iter().collect()
    }

    fn implied_name<'m>(&self, module: &'m Module) -> Option<&'m str> {
        match module {
            Module::Namespace(namespace) => namespace.rsplit('|').next(),
            Module::External(path) => Some(conventional_name(path)),
            _ => None,
        }
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        let (path, name) = external.rsplit_once('.')?;
        self.is_standard(path).then(|| format!("{}_{name}", file_name(path)))
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

/// A library's source is not at hand, so its package's name is taken from its path.
fn conventional_name(path: &str) -> &str {
    let is_version =
        |part: &str| part.strip_prefix('v').is_some_and(|digits| digits.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
    last.trim_start_matches("go-").split(['.', '-']).next().unwrap_or(last)
}

fn package_name(facts: &Facts) -> &str {
    facts.package.map_or("", |name| facts.name(name))
}

fn is_test(path: &str) -> bool {
    path.ends_with("_test.go")
}

fn package_key(folder: &str) -> Key {
    Key::new(&["go package", folder])
}
