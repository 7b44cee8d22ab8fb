//! Which file a `require` loads. The load path is set at run time, so it is taken to be the usual
//! one: every `lib`, `test` and `spec` folder.

use shadowgraph_resolve::{FileId, Key, Lookup, Module, Rules, SymbolRef, ViewName};
use shadowgraph_syntax::facts::{Facts, Flags};

use super::{helpers, views};
use crate::paths;
use crate::word_list::WordList;

const LOAD_PATH: [&str; 3] = ["lib", "test", "spec"];
static STANDARD_LIBRARIES: WordList = WordList::new(include_str!("standard-libraries.txt"));
static LIBRARY_METHODS: WordList = WordList::new(include_str!("library-methods.txt"));

pub struct RubyRules;

impl Rules for RubyRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let (path, facts) = (lookup.path(from), lookup.facts(from));
        let feature = specifier.strip_suffix(".rb").unwrap_or(specifier);
        let beside = |base: &str| lookup.file_at(&(paths::join(base, feature)? + ".rb"));
        let mut imports = facts.imports.iter().filter(|it| facts.name(it.specifier) == specifier);
        let flags = imports.next().map_or(Flags::empty(), |import| import.flags);
        let found = if flags.contains(Flags::EXPLICIT) {
            // `File.expand_path("../a", __FILE__)` counts the file as a folder.
            beside(if flags.contains(Flags::INSTANCE) { path } else { paths::folder(path) })
        } else if feature.starts_with('.') {
            paths::folders_above(path).find_map(beside)
        } else {
            let mut files = lookup.providers(feature_key(feature));
            files.retain(|&file| file != from && self.sees(path, lookup.path(file)));
            let nearness = |&file: &FileId| paths::shared_depth(path, lookup.path(file));
            let nearest = files.into_iter().rev().max_by_key(nearness);
            let in_root = || beside("").filter(|&it| it != from && !self.is_standard(specifier));
            return nearest
                .or_else(in_root)
                .map_or(Module::External(specifier.into()), Module::File);
        };
        found.map_or(Module::Missing, Module::File)
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        let folder = paths::folder(lookup.path(file));
        if folder.is_empty() { "." } else { folder }.to_owned()
    }

    fn is_standard(&self, specifier: &str) -> bool {
        let library = specifier.split('/').next().unwrap_or(specifier);
        STANDARD_LIBRARIES.contains(library)
    }

    /// Tests reopen classes and define stand-ins, which the code under test knows nothing of.
    fn sees(&self, from: &str, declaring: &str) -> bool {
        !is_test(declaring) || is_test(from)
    }

    fn auto_imports(&self, from: FileId, name: &str, lookup: &Lookup) -> Vec<FileId> {
        helpers::files_with(name, from, lookup)
    }

    fn views(&self, from: FileId, name: ViewName, lookup: &Lookup) -> Vec<SymbolRef> {
        views::shown(from, name, lookup).into_iter().map(SymbolRef::top_level).collect()
    }

    fn provides(&self, path: &str, facts: &Facts) -> Vec<Key> {
        let Some(stem) = path.strip_suffix(".rb").or(path.strip_suffix(".RB")) else {
            return views::provides(path);
        };
        let roots =
            paths::folders_above(stem).filter(|it| LOAD_PATH.contains(&paths::file_name(it)));
        // `lib/a/test/b.rb` is `a/test/b`, and not `b`.
        let roots = roots.filter(|root| paths::file_name(root) == "lib" || is_test(path));
        let features = roots.filter_map(|root| paths::within(stem, root)).map(feature_key);
        features.chain(helpers::provides(path, facts)).collect()
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_METHODS.contains(name)
    }
}

fn feature_key(feature: &str) -> Key {
    Key::new(&["ruby", "feature", feature])
}

/// A `test` folder inside `lib` or `app` is part of the product.
fn is_test(path: &str) -> bool {
    let mut folders = paths::folder(path).split('/');
    let first = folders.find(|each| matches!(*each, "lib" | "app" | "test" | "tests" | "spec"));
    match first {
        Some(folder) => !matches!(folder, "lib" | "app"),
        None => path.ends_with("_spec.rb") || path.ends_with("_test.rb"),
    }
}
