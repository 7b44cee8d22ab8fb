//! Rust.

mod cargo;
mod cargo_test;
mod frameworks;
mod layout;
mod lexer;
mod literals;
mod macros;
mod mend;
mod rules;
pub(crate) mod traces;

pub use self::cargo_test::CARGO_TEST;
use crate::definition::data_file;
use crate::{Conventions, Definition, Packaging, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("rs1", &[data_file!("rust/fingerprint-1.scm")], literals::read);

pub static RUST: Definition = Definition {
    name: "rust",
    family: "rust",
    extensions: &["rs"],
    signs: Signs::NONE,
    host: None,
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    mask: Some(macros::hide_arguments),
    mend: mend::mend,
    blank: &[],
    misplaced: None,
    read_tags: None,
    coding_line: false,
    settings: data_file!("rust/settings.toml"),
    extract: &[data_file!("rust/extract.scm"), data_file!("rust/extract-expressions.scm")],
    schemes: &[SCHEME_1, SCHEME_1.with("rs2", &[data_file!("rust/fingerprint-2.scm")])],
    anatomy: data_file!("rust/anatomy.scm"),
    edits: data_file!("rust/edits.scm"),
    read_hidden: None,
    fields: data_file!("rust/fields.scm"),
    prelude: &[data_file!("rust/prelude.rs")],
    shapes: &[data_file!("rust/shapes.scm")],
    frameworks: frameworks::ALL,
    is_manifest: |name| name == "Cargo.toml",
    rules: |manifests| Box::new(rules::RustRules::new(manifests)),
    conventions: Conventions {
        tests: &["tests.rs", "*_tests.rs", "*_test.rs", "**/benches/**/*.rs"],
        generated: &["*.pb.rs", "*_generated.rs"],
        built: &["**/target/debug/", "**/target/release/", "**/target/package/"],
        packaging: Some(Packaging {
            manifest: "Cargo.toml",
            descriptions: &["/package/description"],
            described_in: None,
            entries: |_, _| Vec::new(),
        }),
        runs_without_edge: |name| {
            let operators = "add bitand bitor bitxor cmp deref div drop eq index mul neg not partial_cmp rem shl shr sub";
            let name = name.trim_end_matches("_assign").trim_end_matches("_mut");
            operators.split(' ').any(|operator| operator == name)
        },
        doctests: Some(("/// ```", "cargo test --doc")),
        test_prefixes: &[],
        set_up_names: &[],
        ..Conventions::USUAL
    },
    preprocess: Some(macros::expose_arguments),
};
