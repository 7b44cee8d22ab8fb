//! Finding included files without a compilation database: beside the file that includes them, or
//! else wherever a path ends as the include does.

use std::cmp::Reverse;

use shadowgraph_resolve::{Company, FileId, Key, Lookup, Module, Rules};
use shadowgraph_syntax::facts::Facts;

use crate::Manifest;
use crate::paths::{file_name, folder, join, shared_depth};
use crate::word_list::WordList;

static STANDARD_HEADERS: WordList = WordList::new(include_str!("standard-headers.txt"));
static LIBRARY_NAMES: WordList = WordList::new(include_str!("library-names.txt"));
/// Words in a path that say which system the file is for.
const UNIX: &[&str] = &["unix", "posix", "linux"];
const WINDOWS: &[&str] = &["win", "win32", "win64", "windows", "msvc", "mingw"];
#[rustfmt::skip]
const OTHER_SYSTEMS: &[&str] = &[
    "cygwin", "darwin", "macos", "osx", "apple", "ios", "android", "freebsd", "openbsd", "netbsd",
    "bsd", "solaris", "sunos", "aix", "haiku", "os390", "fuchsia", "wasm", "emscripten",
];
/// Thousands of files may include some header of a path such as `asm/io.h`. The nearest to one of
/// those headers are the likeliest to mean it.
const MAX_POSSIBLE_INCLUDERS: usize = 64;

struct CRules;

pub fn for_workspace(_: &[Manifest]) -> Box<dyn Rules> {
    Box::new(CRules)
}

impl Rules for CRules {
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module {
        let path = lookup.path(from);
        let beside = join(folder(path), specifier).and_then(|path| lookup.file_at(&path));
        let elsewhere = || {
            let ending = specifier.trim_start_matches(['.', '/']);
            let mut files = lookup.providers(name_key(specifier));
            files.retain(|&file| file != from && has_ending(lookup.path(file), ending));
            if files.len() > 1 {
                files.sort_by_cached_key(|&file| {
                    let other = lookup.path(file);
                    let is_public = other.split('/').any(|part| part == "include");
                    (Reverse(shared_depth(path, other)), !is_public, other.matches('/').count())
                });
                let is_usual = |&file: &FileId| self.company(from, file, lookup) == Company::Usual;
                return files.iter().copied().find(is_usual).or(Some(files[0]));
            }
            files.pop()
        };
        let found = beside.filter(|&file| file != from);
        match found.or_else(|| (!self.is_standard(specifier)).then(elsewhere).flatten()) {
            Some(file) => Module::File(file),
            None => Module::External(specifier.into()),
        }
    }

    fn package(&self, file: FileId, lookup: &Lookup) -> String {
        let home = folder(lookup.path(file));
        if home.is_empty() { "." } else { home }.to_owned()
    }

    /// Those of C, POSIX and C++, whose own have no extension.
    fn is_standard(&self, specifier: &str) -> bool {
        !specifier.contains(['.', '/']) && !specifier.starts_with(char::is_uppercase)
            || ["sys/", "arpa/", "netinet/"].iter().any(|folder| specifier.starts_with(folder))
            || STANDARD_HEADERS.contains(specifier)
    }

    fn company(&self, from: FileId, twin: FileId, lookup: &Lookup) -> Company {
        let (own, other) = (lookup.path(from), lookup.path(twin));
        let is_for = |systems, path| system(systems, path).is_some();
        let parts = |one, two| is_for(WINDOWS, one) && is_for(UNIX, two) && !is_for(WINDOWS, two);
        match [WINDOWS, OTHER_SYSTEMS].iter().find_map(|systems| system(systems, other)) {
            _ if parts(own, other) || parts(other, own) => Company::Never,
            Some(name) if system(&[name], own).is_none() => Company::Possible,
            _ => Company::Usual,
        }
    }

    fn provides(&self, path: &str, facts: &Facts) -> Vec<Key> {
        // Whichever file it means, the path of that ends as the include does after its last `../`.
        let specifiers = facts.imports.iter().map(|import| facts.name(import.specifier));
        let included = specifiers.filter_map(|each| each.rsplit("./").next()).map(includes_key);
        included.chain([name_key(path)]).collect()
    }

    fn possible_includers(&self, file: FileId, lookup: &Lookup) -> Vec<FileId> {
        let path = lookup.path(file);
        let endings = path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]);
        let mut files = Vec::from_iter(endings.flat_map(|it| lookup.providers(includes_key(it))));
        if files.len() > MAX_POSSIBLE_INCLUDERS {
            files.sort_by_cached_key(|&other| Reverse(shared_depth(path, lookup.path(other))));
            files.truncate(MAX_POSSIBLE_INCLUDERS);
        }
        files.sort_by_key(|&other| lookup.path(other));
        files
    }

    fn prelude_name(&self, external: &str) -> Option<String> {
        Some(format!("std_{}", external.strip_prefix("std.")?))
    }

    fn is_library_method(&self, name: &str) -> bool {
        LIBRARY_NAMES.contains(name)
    }
}

/// A name such as `UTIL.H` comes from a system that ignores case, where it is included in any.
fn has_ending(path: &str, ending: &str) -> bool {
    let start = path.len().checked_sub(ending.len());
    let Some((folders, own)) = start.and_then(|at| path.split_at_checked(at)) else { return false };
    let ignores_case = path.ends_with(|last: char| last.is_ascii_uppercase());
    (folders.is_empty() || folders.ends_with('/'))
        && (own == ending || ignores_case && own.eq_ignore_ascii_case(ending))
}

fn system<'p>(systems: &[&str], path: &'p str) -> Option<&'p str> {
    path.split(['/', '_', '-', '.']).find(|word| systems.contains(word))
}

fn name_key(path: &str) -> Key {
    Key::new(&["c file", &file_name(path).to_ascii_lowercase()])
}

fn includes_key(ending: &str) -> Key {
    Key::new(&["c includes", &ending.trim_start_matches('/').to_ascii_lowercase()])
}
