//! `.shadow/config.toml`.

use std::fs;
use std::io::ErrorKind;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use shadowgraph_languages::Languages;
use shadowgraph_syntax::text::SourceText;
use toml::Spanned;

use crate::shadow_folder::ShadowFolder;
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
";

const EXCLUDED: &[&str] = &[
    "node_modules/",
    "bower_components/",
    "site-packages/",
    "__pycache__/",
    ".venv/",
    ".tox/",
    ".nox/",
    ".mypy_cache/",
    ".next/",
    ".nuxt/",
    ".svelte-kit/",
    ".yarn/",
    ".gradle/",
    "**/target/generated-sources/",
    "**/target/generated-test-sources/",
    "**/target/debug/",
    "**/target/release/",
    "**/target/package/",
    "**/build/generated/",
    "**/obj/Debug/",
    "**/obj/Release/",
    ".hg/",
    ".svn/",
    ".jj/",
];
const TESTS: &[&str] = &["test/", "tests/", "testdata/", "e2e/"];
const GENERATED: &[&str] =
    &["vendor/", "_vendor/", "vendored/", "third_party/", "dist/", "generated/"];

#[derive(Clone)]
pub struct Config {
    pub text: String,
    pub exclude: Patterns,
    pub tests: Patterns,
    pub generated: Patterns,
    pub unknown_keys: Vec<String>,
    /// For a copy of a commit, in which every file is tracked.
    pub indexes_ignored: bool,
}

#[derive(Clone)]
pub struct Patterns(Gitignore);

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigFile {
    exclude: Vec<Spanned<String>>,
    tests: Vec<Spanned<String>>,
    generated: Vec<Spanned<String>>,
}

impl Config {
    /// `previous` is reused if the file has not changed.
    pub fn load(
        folder: &ShadowFolder,
        languages: &Languages,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let text = match fs::read(folder.checked(PATH)?) {
            Ok(bytes) => SourceText::decode(&bytes, false)
                .map_err(|cause| invalid(None, cause))?
                .as_str()
                .to_owned(),
            Err(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                String::new()
            }
            Err(cause) => return Err(Error::io(format_args!("read {PATH}"), &cause)),
        };
        previous
            .filter(|previous| previous.text == text)
            .cloned()
            .map_or_else(|| Self::parse(text, languages), Ok)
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
            let given = given
                .iter()
                .map(|pattern| (pattern.get_ref().as_str(), line_at(pattern.span().start)));
            for (pattern, line) in defaults.into_iter().map(|pattern| (pattern, None)).chain(given)
            {
                let pattern = pattern.replace('\\', "/");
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
            builder.build().map(Patterns).map_err(|cause| invalid(None, cause))
        };
        let with_languages =
            |common: &[&'static str],
             own: fn(&shadowgraph_languages::Definition) -> &'static [&'static str]| {
                let mut all: Vec<&str> = languages
                    .iter()
                    .flat_map(|language| own(language.definition))
                    .chain(common)
                    .copied()
                    .collect();
                all.sort_unstable();
                all.dedup();
                all
            };
        Ok(Self {
            exclude: patterns(EXCLUDED.to_vec(), &file.exclude)?,
            tests: patterns(with_languages(TESTS, |language| language.tests), &file.tests)?,
            generated: patterns(
                with_languages(GENERATED, |language| language.generated),
                &file.generated,
            )?,
            unknown_keys: keys
                .into_iter()
                .map(|(key, _)| key)
                .filter(|key| !["exclude", "tests", "generated"].contains(&key.as_str()))
                .collect(),
            indexes_ignored: false,
            text,
        })
    }
}

impl Patterns {
    /// Whether the file, or a folder that it is in, matches.
    pub fn cover(&self, file: &str) -> bool {
        self.0.matched_path_or_any_parents(file, false).is_ignore()
    }

    pub fn match_entry(&self, path: &str, is_folder: bool) -> bool {
        self.0.matched(path, is_folder).is_ignore()
    }
}

fn invalid(line: Option<usize>, cause: impl std::fmt::Display) -> Error {
    let line = line.map_or_else(String::new, |line| format!(":{line}"));
    Error::new(
        "bad_config",
        format!("{PATH}{line}: {cause}"),
        "Correct it. It takes `exclude`, `tests` and `generated`, each a list such as [\"docs/**\"].",
    )
}
