//! C#.

mod dotnet_test;
mod frameworks;
mod lexer;
mod literals;
mod mask;
mod mend;
mod preprocess;
mod razor;
mod rules;

pub use self::dotnet_test::DOTNET_TEST;
use crate::definition::data_file;
use crate::{Conventions, Definition, Host, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("cs1", &[data_file!("csharp/fingerprint-1.scm")], literals::read);

pub const CSHARP: Definition = Definition {
    name: "csharp",
    family: "csharp",
    extensions: &["cs"],
    signs: Signs::NONE,
    host: None,
    grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
    mask: Some(mask::hide_misread_syntax),
    mend: mend::mend,
    blank: &[],
    misplaced: None,
    read_tags: None,
    coding_line: false,
    settings: data_file!("csharp/settings.toml"),
    extract: &[data_file!("csharp/extract.scm"), data_file!("csharp/frameworks/razor-views.scm")],
    schemes: &[SCHEME_1, SCHEME_1.with("cs2", &[data_file!("csharp/fingerprint-2.scm")])],
    anatomy: data_file!("csharp/anatomy.scm"),
    edits: data_file!("csharp/edits.scm"),
    read_hidden: None,
    fields: data_file!("csharp/fields.scm"),
    prelude: &[data_file!("csharp/prelude.cs")],
    shapes: &[data_file!("csharp/shapes.scm")],
    frameworks: frameworks::ALL,
    is_manifest: rules::is_project,
    rules: rules::for_workspace,
    conventions: Conventions {
        tests: &[
            "*Test.cs",
            "*Tests.cs",
            "*.Test/",
            "*.Tests/",
            "*.UnitTests/",
            "*.IntegrationTests/",
        ],
        generated: &["*.Designer.cs", "*.designer.cs", "*.g.cs", "*.g.i.cs", "*.generated.cs"],
        views: &[razor::views::EXTENSION],
        built: &["**/obj/Debug/", "**/obj/Release/"],
        is_special_method: |name| {
            !name.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '@'))
                || matches!(name, "this" | "implicit" | "explicit" | "Deconstruct")
        },
        runs_without_edge: |name| matches!(name, "implicit" | "explicit" | "Deconstruct"),
        inert_bases: &["Exception"],
        test_prefixes: &[],
        ..Conventions::USUAL
    },
    preprocess: Some(preprocess::preprocess),
};

pub const RAZOR: Definition = Definition {
    name: "razor",
    extensions: &["razor", "cshtml"],
    host: Some(Host {
        fingerprint: &[data_file!("csharp/razor/fingerprint-1.scm")],
        ..Host::new(razor::transcribe)
    }),
    ..CSHARP
};
