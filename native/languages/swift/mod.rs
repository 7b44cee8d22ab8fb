//! Swift.

mod holders;
mod layout;
mod lexer;
mod literals;
mod mend;
mod outline;
mod packages;
mod preprocess;
mod rules;
mod swift_test;

pub use self::swift_test::SWIFT_TEST;
use crate::definition::data_file;
use crate::{Conventions, Definition, Packaging, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("swift1", &[data_file!("swift/fingerprint-1.scm")], literals::read);

pub static SWIFT: Definition = Definition {
    name: "swift",
    family: "swift",
    extensions: &["swift"],
    signs: Signs::NONE,
    host: None,
    grammar: || tree_sitter_swift::LANGUAGE.into(),
    mask: None,
    mend: mend::mend,
    blank: &[],
    misplaced: None,
    read_tags: None,
    coding_line: false,
    settings: data_file!("swift/settings.toml"),
    extract: &[data_file!("swift/extract.scm"), data_file!("swift/extract-expressions.scm")],
    schemes: &[SCHEME_1, SCHEME_1.with("swift2", &[data_file!("swift/fingerprint-2.scm")])],
    anatomy: data_file!("swift/anatomy.scm"),
    edits: data_file!("swift/edits.scm"),
    read_hidden: Some(preprocess::read_hidden),
    fields: data_file!("swift/fields.scm"),
    prelude: &[data_file!("swift/prelude.swift")],
    shapes: &[],
    frameworks: &[],
    is_manifest: |name| name == packages::MANIFEST,
    rules: rules::for_workspace,
    conventions: Conventions {
        tests: &["*Tests.swift", "**/*Tests/**/*.swift"],
        generated: &["*.generated.swift", "*.pb.swift", "*.grpc.swift", "*+Generated.swift"],
        built: &["**/.build/checkouts/", "DerivedData/", "Pods/", "**/Carthage/Checkouts/"],
        set_up_names: &[
            "setUp",
            "tearDown",
            "setUpWithError",
            "tearDownWithError",
            "init",
            "deinit",
        ],
        is_special_method,
        runs_unspelt: |name| {
            is_operator(name) || matches!(name, "init" | "subscript" | "callAsFunction")
        },
        runs_without_edge: |name| {
            matches!(name, "==" | "<" | "hash" | "wrappedValue" | "projectedValue")
        },
        inert_bases: &[
            "Sendable",
            "AnyObject",
            "Error",
            "Equatable",
            "Hashable",
            "Comparable",
            "Identifiable",
            "Codable",
            "Decodable",
            "Encodable",
            "CaseIterable",
            "CustomStringConvertible",
            "CustomDebugStringConvertible",
            "LocalizedError",
            "ObservableObject",
        ],
        packaging: Some(Packaging {
            manifest: packages::MANIFEST,
            descriptions: &[],
            described_in: None,
            entries: |_, _| Vec::new(),
        }),
        ..Conventions::USUAL
    },
    preprocess: Some(preprocess::preprocess),
};

fn is_operator(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '`'))
}

/// Operators, and what the compiler or the protocols among the inert bases ask for.
fn is_special_method(name: &str) -> bool {
    is_operator(name)
        || matches!(
            name,
            "deinit"
                | "subscript"
                | "callAsFunction"
                | "wrappedValue"
                | "projectedValue"
                | "appendInterpolation"
                | "description"
                | "debugDescription"
                | "errorDescription"
                | "hash"
                | "encode"
                | "id"
        )
        || name.strip_prefix("build").is_some_and(|part| {
            matches!(
                part,
                "Block" | "Expression" | "Optional" | "Either" | "Array" | "PartialBlock"
            )
        })
}
