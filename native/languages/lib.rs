//! The supported languages: one folder each, and one line in [`DEFINITIONS`].
//!
//! Queries find things and plain Rust decides things. Nothing here reads the disk, and nothing of
//! a language is compiled until a file of it is met.

mod c;
mod conventions;
mod csharp;
mod definition;
pub mod fragments;
mod go;
mod java;
mod literals;
mod masks;
mod mends;
mod paths;
mod php;
mod python;
mod ruby;
mod runner;
mod rust;
mod sums;
mod typescript;
pub mod unread;
mod web;
mod word_list;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use conventions::{Conventions, Entry, Package, Packaging};
pub use definition::{DataFile, Definition, Manifest, SchemeDefinition};
pub use runner::{RUNNERS, Runner, Selection, TestFile};
use shadowgraph_syntax::anatomy::AnatomyQuery;
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{
    Grammar, GrammarError, GrammarSource, ParsedFile, SchemeSource, Settings,
};

pub static DEFINITIONS: &[&Definition] = &[
    &python::PYTHON,
    &go::GO,
    &typescript::TYPESCRIPT,
    &typescript::TSX,
    &typescript::JAVASCRIPT,
    &c::C,
    &c::CPP,
    &rust::RUST,
    &java::JAVA,
    &csharp::CSHARP,
    &php::PHP,
    &ruby::RUBY,
];

pub struct Languages {
    all: Vec<Language>,
}

pub struct Language {
    pub definition: &'static Definition,
    /// Texts to use in place of the embedded ones, by [`DataFile::path`].
    overrides: HashMap<&'static str, String>,
    settings: OnceLock<Result<Settings, GrammarError>>,
    grammar: OnceLock<Result<Grammar, GrammarError>>,
    anatomy: OnceLock<Result<AnatomyQuery, GrammarError>>,
    prelude: OnceLock<Facts>,
}

impl Default for Languages {
    fn default() -> Self {
        Self::new(DEFINITIONS, |_| None)
    }
}

impl Languages {
    /// `read` may supply the text of any data file, so that a query can be tried without compiling.
    pub fn new(definitions: &[&'static Definition], read: impl Fn(&str) -> Option<String>) -> Self {
        let load = |&definition: &&'static Definition| Language {
            definition,
            overrides: definition
                .files()
                .filter_map(|file| Some((file.path, read(file.path)?)))
                .collect(),
            settings: OnceLock::new(),
            grammar: OnceLock::new(),
            anatomy: OnceLock::new(),
            prelude: OnceLock::new(),
        };
        Self { all: definitions.iter().map(load).collect() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.all.iter()
    }

    pub fn for_path(&self, path: &str) -> Option<&Language> {
        let name = paths::file_name(path);
        let listing = |listed: &str| {
            self.all.iter().find(|language| language.definition.extensions.contains(&listed))
        };
        match name.rsplit_once('.') {
            Some((_, extension)) => {
                listing(extension).or_else(|| listing(&extension.to_ascii_lowercase()))
            }
            None if name.len() > 1 && name.starts_with(char::is_uppercase) => listing(name),
            None => None,
        }
    }

    /// Each kind of package once, with the first language that has it.
    pub fn packagings(&self) -> Vec<(&Language, Packaging)> {
        let all = self.iter().filter_map(|it| Some((it, it.definition.conventions.packaging?)));
        let mut all: Vec<_> = all.collect();
        all.dedup_by_key(|(_, packaging)| packaging.manifest);
        all
    }

    /// Whether some language's rules read this file.
    pub fn is_manifest(&self, path: &str) -> bool {
        self.all.iter().any(|language| (language.definition.is_manifest)(paths::file_name(path)))
    }
}

impl Language {
    /// The grammar's, without the cost of compiling its queries.
    pub fn settings(&self) -> Result<&Settings, GrammarError> {
        let read = || Settings::parse(&self.text(&[self.definition.settings]));
        self.settings.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub fn grammar(&self) -> Result<&Grammar, GrammarError> {
        self.grammar.get_or_init(|| Grammar::new(self.source())).as_ref().map_err(Clone::clone)
    }

    pub fn anatomy(&self) -> Result<&AnatomyQuery, GrammarError> {
        let Definition { anatomy, read_hidden, .. } = *self.definition;
        let compile = || AnatomyQuery::new(self.grammar()?, &self.text(&[anatomy]), read_hidden);
        self.anatomy.get_or_init(compile).as_ref().map_err(Clone::clone)
    }

    /// The facts of the file that describes the language's built-in types.
    pub fn prelude(&self) -> Result<&Facts, GrammarError> {
        let grammar = self.grammar()?;
        Ok(self.prelude.get_or_init(|| {
            let text = SourceText::new(&self.text(&[self.definition.prelude]));
            ParsedFile::new(grammar, &text)
                .map(|parsed| parsed.extract("").facts)
                .unwrap_or_default()
        }))
    }

    pub fn source(&self) -> GrammarSource {
        let definition = self.definition;
        let scheme = |scheme: &SchemeDefinition| SchemeSource {
            tag: scheme.tag,
            query: self.text(scheme.query),
            directives: scheme.directives,
            read_literal: scheme.read_literal,
        };
        GrammarSource {
            language: (definition.grammar)(),
            settings: self.text(&[definition.settings]),
            extract: self.text(definition.extract),
            schemes: definition.schemes.iter().map(scheme).collect(),
            preprocess: definition.preprocess,
            mask: definition.mask,
            mend: definition.mend,
            read_tags: definition.read_tags,
            blank: self.text(definition.blank),
            shapes: self.text(definition.shapes),
            frameworks: definition.frameworks,
        }
    }

    fn text(&self, files: &[DataFile]) -> String {
        files
            .iter()
            .map(|file| self.overrides.get(file.path).map_or(file.text, String::as_str))
            .collect()
    }
}
