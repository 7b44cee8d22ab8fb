//! Java's packages. A file says which it belongs to, so no build file is read.

use shadowgraph_resolve::{Company, FileId, Lookup, Module, Rules, full_name};
use shadowgraph_syntax::facts::ScopeId;

use crate::word_list::WordList;

static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));

pub struct JavaRules;

impl Rules for JavaRules {
    fn locate(&self, _from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        lookup.namespace(specifier).unwrap_or_else(|| Module::External(specifier.into()))
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        let name = full_name(lookup.facts(file), ScopeId::MODULE);
        if name.is_empty() { ".".to_owned() } else { name }
    }

    fn is_standard(&self, specifier: &str) -> bool {
        matches!(specifier.split('.').next(), Some("java" | "javax" | "jdk"))
    }

    fn namespace_file(&self, namespace: &str, lookup: &Lookup) -> Option<FileId> {
        lookup.namespace_file(namespace)
    }

    fn sees(&self, from: &str, declaring: &str) -> bool {
        (source_set(from).1, source_set(declaring).1) != ("main", "test")
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        let project = |file| source_set(lookup.path(file)).0;
        if project(from) == project(twin) { Company::Usual } else { Company::Possible }
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        let (package, name) = external.rsplit_once('.')?;
        let is_described = ["java.lang", "java.util", "java.io", "java.math"];
        is_described.iter().any(|each| package.starts_with(each)).then(|| name.to_owned())
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

/// The project and the set in `PROJECT/src/SET/…`, the layout of Maven and Gradle.
fn source_set(path: &str) -> (&str, &str) {
    let at_root = path.strip_prefix("src/").map(|rest| ("", rest));
    let (project, rest) = at_root.or_else(|| path.split_once("/src/")).unwrap_or_default();
    (project, rest.split('/').next().unwrap_or_default())
}
