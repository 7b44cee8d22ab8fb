//! How projects in a language are laid out: their tests, what tools write, and where they start.

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Conventions {
    /// Globs for test files.
    pub tests: &'static [&'static str],
    /// Globs for generated files, which are indexed.
    pub generated: &'static [&'static str],
    /// How the names of views end. A framework finds those files by name.
    pub views: &'static [&'static str],
    /// Globs for the folders of installed packages and of caches, which are not.
    pub excluded: &'static [&'static str],
    /// Globs for build output. Source folders can have such names too, so what git tracks is indexed.
    pub built: &'static [&'static str],
    /// A file that marks its folder as one of installed packages, whatever that is called.
    pub environment_marker: Option<&'static str>,
    /// In a test file, a function whose name starts with one of these is a test.
    pub test_prefixes: &'static [&'static str],
    /// What a runner calls around the tests of a class, in any case.
    pub set_up_names: &'static [&'static str],
    /// The same for those of a file.
    pub file_set_up_names: &'static [&'static str],
    /// A file that a runner loads for all the tests in and below its folder.
    pub folder_set_up: Option<&'static str>,
    /// Given a file's name: whether a runner is usually told to load it for all tests.
    pub is_suite_set_up: fn(&str) -> bool,
    /// A file that is loaded with any other in or below its folder.
    pub package_file: Option<&'static str>,
    /// The function with which a program starts.
    pub program: &'static str,
    /// A function that runs by itself, though nothing starts there.
    pub initializer: Option<&'static str>,
    /// Given a method's name: whether the language or its standard library calls it unasked.
    pub is_special_method: fn(&str) -> bool,
    /// Given a function's name: whether code can run it without a word that tells which is meant.
    /// Resolution lists such a use under that name if it cannot tell either.
    pub runs_unspelt: fn(&str) -> bool,
    /// Given a special method's name: whether any code that has a value of its type may run it,
    /// with no edge to show that.
    pub runs_without_edge: fn(&str) -> bool,
    /// Given a base's name: whether it hands no call on to the mixins that are listed after it.
    pub hides_later_mixins: fn(&str) -> bool,
    /// What opens a test that is written in a comment, and the command that runs those.
    pub doctests: Option<(&'static str, &'static str)>,
    /// Bases from the standard library that call none of a subclass's ordinary methods.
    pub inert_bases: &'static [&'static str],
    /// If a program can read its own type hints: the standard names in them, with spaces between.
    pub plain_hints: Option<&'static str>,
    pub packaging: Option<Packaging>,
}

/// What a package says about itself.
#[derive(Clone, Copy)]
pub struct Packaging {
    /// The name of the file that marks a package.
    pub manifest: &'static str,
    /// JSON pointers to where the manifest may describe the package.
    pub descriptions: &'static [&'static str],
    /// A source file that describes it otherwise, and how to take the prose from that.
    pub described_in: Option<(&'static str, ReadProse)>,
    /// Given the manifest, which is null unless it is JSON or TOML.
    pub entries: fn(&Value, &dyn Package) -> Vec<Entry>,
}

pub type ReadProse = fn(&str) -> Option<String>;

/// The product's source files around a manifest. Paths are relative to its folder.
pub trait Package {
    fn has(&self, file: &str) -> bool;

    /// Each file of the language that is directly in the folder, with its top-level functions.
    fn functions(&self) -> Vec<(String, Vec<String>)>;
}

/// Where a package is entered.
pub enum Entry {
    /// A file, and perhaps the function in it.
    Program(String, Option<String>),
    Library(String),
}

impl Conventions {
    pub const USUAL: Self = Self {
        tests: &[],
        generated: &[],
        views: &[],
        excluded: &[],
        built: &[],
        environment_marker: None,
        test_prefixes: &["test"],
        set_up_names: &["setUp", "tearDown"],
        file_set_up_names: &[],
        folder_set_up: None,
        is_suite_set_up: |_| false,
        package_file: None,
        program: "main",
        initializer: None,
        is_special_method: |_| false,
        runs_unspelt: |_| false,
        runs_without_edge: |_| false,
        hides_later_mixins: |_| false,
        doctests: None,
        plain_hints: None,
        inert_bases: &[],
        packaging: None,
    };
}

/// Given the name of a file among the tests: whether it is meant to be run, rather than to help.
pub fn is_named_as_test(file_name: &str) -> bool {
    let has_word = |words: &[&str]| file_name.split(['.', '_', '-']).any(|it| words.contains(&it));
    let stem = file_name.split('.').next().unwrap_or_default();
    (has_word(&["test", "spec", "cy", "e2e"])
        || ["Test", "Tests"].iter().any(|it| stem.ends_with(it)))
        && !has_word(&["helper", "helpers", "util", "utils", "setup", "config"])
}

/// At any depth, in order.
pub(crate) fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
