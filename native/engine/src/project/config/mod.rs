//! `.shadow/config.toml`.

mod extensions;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use shadowgraph_languages::{Conventions, Languages, OwnExtensions};
use toml::Spanned;

use super::shadow_folder::ShadowFolder;
use crate::api::ErrorCode;
use crate::base::locks::locked;
use crate::base::source;
use crate::base::spelling::composed;
use crate::{Error, Result};

pub const PATH: &str = ".shadow/config.toml";

pub const TEMPLATE: &str = "\
# Patterns are written as in .gitignore. They add to the defaults; a leading ! undoes one.

# Not indexed at all.
exclude = []

# Marked as tests in a blast radius.
tests = []

# Resolved, but collapsed in results.
generated = []

# The languages of files that have extensions of their own.
# [extensions]
# inc = \"php\"
";

const KEYS: [&str; 4] = ["exclude", "tests", "generated", "extensions"];
pub const KEYS_IN_WORDS: &str = "`exclude`, `tests`, `generated` and `extensions`";

// Each language adds its own to these.
const EXCLUDED: &[&str] = &[".hg/", ".svn/", ".jj/"];
const TESTS: &[&str] = &[
    "test/",
    "tests/",
    "testdata/",
    "e2e/",
    "tests[-_]e2e/",
    "e2e[-_]tests/",
    "integration[-_]tests/",
];
const GENERATED: &[&str] =
    &["vendor/", "_vendor/", "vendored/", "third_party/", "dist/", "generated/"];

#[derive(Clone)]
pub struct Config {
    pub text: String,
    pub exclude: Patterns,
    /// The same without build output, for the files that git tracks.
    pub exclude_tracked: Patterns,
    /// Only the project's own patterns.
    pub exclude_by_choice: Patterns,
    pub tests: Patterns,
    pub generated: Patterns,
    pub extensions: OwnExtensions,
    pub unknown_keys: Vec<String>,
    /// For a copy of a commit, in which every file is tracked.
    pub indexes_ignored: bool,
}

#[derive(Clone)]
pub struct Patterns(Arc<Matcher>);

struct Matcher {
    lines: GitignoreBuilder,
    /// Most commands need few of the lists, and compiling one takes milliseconds.
    compiled: OnceLock<Gitignore>,
    covered: Mutex<FxHashMap<String, bool>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigFile {
    exclude: Vec<Spanned<String>>,
    tests: Vec<Spanned<String>>,
    generated: Vec<Spanned<String>>,
    extensions: extensions::Table,
}

impl Config {
    /// None if the file is as it was.
    pub fn reloaded(&self, folder: &ShadowFolder, languages: &Languages) -> Result<Option<Self>> {
        let path = folder.checked(PATH)?;
        let unreadable = |skip: source::Skip| invalid(skip.line.map(|it| it as usize), skip.reason);
        let bytes =
            if path.exists() { source::read(&path).map_err(unreadable)? } else { Vec::new() };
        let text = source::decode(&bytes, None).map_err(unreadable)?;
        let has_changed = text.as_str() != self.text;
        has_changed.then(|| Self::parse(text.as_str().to_owned(), languages)).transpose()
    }

    pub fn parse(text: String, languages: &Languages) -> Result<Self> {
        let line_at =
            |offset: usize| text.get(..offset).map(|before| before.matches('\n').count() + 1);
        let malformed = |cause: toml::de::Error| {
            invalid(cause.span().and_then(|span| line_at(span.start)), cause.message())
        };
        let file: ConfigFile = toml::from_str(&text).map_err(malformed)?;
        let keys: toml::Table = toml::from_str(&text).map_err(malformed)?;
        let patterns = |defaults: Vec<&str>, given: &[Spanned<String>]| {
            let mut builder = GitignoreBuilder::new("");
            builder.allow_unclosed_class(false);
            let has_own = !given.is_empty();
            let given = given
                .iter()
                .map(|pattern| (pattern.get_ref().as_str(), line_at(pattern.span().start)));
            for (pattern, line) in defaults.into_iter().map(|pattern| (pattern, None)).chain(given)
            {
                let pattern = composed(pattern).replace('\\', "/");
                builder
                    .add_line(
                        None,
                        pattern
                            .strip_prefix('.')
                            .filter(|rest| rest.starts_with('/'))
                            .unwrap_or(&pattern),
                    )
                    .map_err(|cause| invalid(line, cause))?;
            }
            let compiled = match has_own {
                true => OnceLock::from(builder.build().map_err(|cause| invalid(None, cause))?),
                false => OnceLock::new(),
            };
            let matcher = Matcher { lines: builder, compiled, covered: Mutex::default() };
            Ok::<_, Error>(Patterns(Arc::new(matcher)))
        };
        let with_languages =
            |common: &[&'static str], own: fn(&Conventions) -> &'static [&'static str]| {
                let mut all: Vec<&str> = languages
                    .iter()
                    .flat_map(|language| own(&language.definition.conventions))
                    .chain(common)
                    .copied()
                    .collect();
                all.sort_unstable();
                all.dedup();
                all
            };
        Ok(Self {
            exclude: patterns(excluded_by_default(languages), &file.exclude)?,
            exclude_tracked: patterns(
                with_languages(EXCLUDED, |language| language.excluded),
                &file.exclude,
            )?,
            exclude_by_choice: patterns(Vec::new(), &file.exclude)?,
            tests: patterns(with_languages(TESTS, |language| language.tests), &file.tests)?,
            generated: patterns(
                with_languages(GENERATED, |language| language.generated),
                &file.generated,
            )?,
            extensions: extensions::read(&file.extensions, languages, line_at)?,
            unknown_keys: keys
                .into_iter()
                .map(|(key, _)| key)
                .filter(|key| !KEYS.contains(&key.as_str()))
                .collect(),
            indexes_ignored: false,
            text,
        })
    }
}

impl Patterns {
    /// Whether the file, or a folder that it is in, matches.
    pub fn cover(&self, file: &str) -> bool {
        let mut covered = locked(&self.0.covered);
        covered.get(file).copied().unwrap_or_else(|| {
            let verdict =
                |file: &str| self.compiled().matched_path_or_any_parents(&*composed(file), false);
            let is_covered = match (verdict(file), with_small_extension(file)) {
                (Match::None, Some(usual)) => verdict(&usual).is_ignore(),
                (verdict, _) => verdict.is_ignore(),
            };
            *covered.entry(file.to_owned()).or_insert(is_covered)
        })
    }

    pub fn match_entry(&self, path: &str, is_folder: bool) -> bool {
        self.compiled().matched(&*composed(path), is_folder).is_ignore()
    }

    fn compiled(&self) -> &Gitignore {
        self.0.compiled.get_or_init(|| self.0.lines.build().expect("the defaults are valid"))
    }
}

pub fn excluded_by_default(languages: &Languages) -> Vec<&'static str> {
    let conventions = languages.iter().map(|language| &language.definition.conventions);
    let own = conventions.flat_map(|each| each.excluded.iter().chain(each.built));
    Vec::from_iter(own.chain(EXCLUDED).copied().collect::<BTreeSet<_>>())
}

/// None if it has no capitals.
fn with_small_extension(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.').filter(|(_, rest)| !rest.contains('/'))?;
    let has_capitals = extension.contains(|letter: char| letter.is_ascii_uppercase());
    has_capitals.then(|| format!("{stem}.{}", extension.to_ascii_lowercase()))
}

fn invalid(line: Option<usize>, cause: impl std::fmt::Display) -> Error {
    let hint = "Correct it. It takes `exclude`, `tests` and `generated`, each a list such as [\"docs/**\"], and then the table [extensions].";
    invalid_with(line, cause, hint)
}

fn invalid_with(line: Option<usize>, cause: impl std::fmt::Display, hint: &str) -> Error {
    let at = line.map_or_else(String::new, |line| format!(":{line}"));
    Error::new(ErrorCode::BadConfig, format!("{PATH}{at}: {cause}"), hint)
        .with_line(line.map(|line| line as u32))
}
