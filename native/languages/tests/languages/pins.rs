//! What each released fingerprint version computes, to the bit.
//!
//! Notes in other people's repositories store these values. If this test fails, the change that
//! caused it needs a new version. NEVER update a `.pins` file or its fixture.

use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Grammar, ParsedFile};

use crate::table::LANGUAGES;

macro_rules! fixture {
    ($tag:literal, $name:literal) => {
        Fixture {
            tag: $tag,
            path: $name,
            text: include_str!(concat!("pins/", $name, ".txt")),
            pins: include_str!(concat!("pins/", $name, ".pins")),
        }
    };
}

const FIXTURES: &[Fixture] = &[
    fixture!("py1", "py1.py"),
    fixture!("go1", "go1.go"),
    fixture!("js1", "js1.ts"),
    fixture!("js1", "js1.tsx"),
    fixture!("rs1", "rs1.rs"),
    fixture!("java1", "java1.java"),
    fixture!("cs1", "cs1.cs"),
    fixture!("php1", "php1.php"),
    fixture!("rb1", "rb1.rb"),
    fixture!("c1", "c1.c"),
    fixture!("c1", "c1.cpp"),
    fixture!("js1", "js1.vue"),
    fixture!("js1", "js1.svelte"),
    fixture!("js1", "js1.astro"),
    fixture!("py1", "py1.ipynb"),
    fixture!("cs1", "cs1.razor"),
    fixture!("rb1", "rb1.erb"),
    fixture!("blade1", "blade1.blade.php"),
];

struct Fixture {
    tag: &'static str,
    path: &'static str,
    text: &'static str,
    /// A line for each symbol: its name, fingerprint, full fingerprint or `-`, and sketch.
    pins: &'static str,
}

#[test]
fn released_versions_never_change() {
    for Fixture { tag, path, text, pins } in FIXTURES {
        // As if no later version existed.
        let language = LANGUAGES.for_path(path).unwrap();
        let mut source = language.source();
        source.schemes.retain(|scheme| scheme.tag == *tag);
        let grammar = Grammar::new(source).unwrap();
        let found = ParsedFile::new(&grammar, &SourceText::new(text)).unwrap().extract("a");
        assert_eq!(found.first_error, None, "{path}");
        let computed = found.symbols.iter().map(|symbol| {
            let full = symbol.full_fingerprint.map_or("-".into(), |full| full.to_string());
            let sketch = symbol.sketch.to_bytes().into_iter().map(|byte| format!("{byte:02x}"));
            format!("{} {} {full} {}", symbol.name, symbol.fingerprint, String::from_iter(sketch))
        });
        let computed: Vec<String> = computed.collect();
        for pin in pins.lines().filter(|line| !line.starts_with('#')) {
            assert!(
                computed.iter().any(|line| line == pin),
                "{tag} has changed. Add a new version; never update this pin of {path}:\n{pin}"
            );
        }
        // A view may have no symbol but its top level.
        let fewest = if language.definition.host.is_some() { 2 } else { 10 };
        assert!(pins.lines().count() > fewest, "{path} has lost its pins");
    }
}

#[test]
fn every_version_is_pinned_in_every_grammar() {
    for language in LANGUAGES.iter() {
        let reads_alike = |path| {
            let pinned = LANGUAGES.for_path(path).unwrap().definition;
            (pinned.grammar)() == (language.definition.grammar)()
        };
        for scheme in language.definition.schemes {
            let is_pinned = FIXTURES.iter().any(|it| it.tag == scheme.tag && reads_alike(it.path));
            assert!(is_pinned, "{} of {} has no fixture", scheme.tag, language.definition.name);
        }
    }
}

#[test]
fn every_format_that_holds_code_is_pinned() {
    for definition in LANGUAGES.iter().map(|it| it.definition).filter(|it| it.host.is_some()) {
        let is_own = |path| LANGUAGES.for_path(path).unwrap().definition.name == definition.name;
        assert!(FIXTURES.iter().any(|it| is_own(it.path)), "{} has no fixture", definition.name);
    }
}
