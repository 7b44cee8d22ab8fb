//! C and C++. Both are read with the grammar of C++, since a header may be in either.

mod attributes;
mod branches;
mod lexer;
mod literals;
mod mend;
mod preprocess;
mod rules;

use crate::definition::data_file;
use crate::{Conventions, Definition, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("c1", &[data_file!("c/fingerprint-1.scm")], literals::read);

pub static C: Definition = Definition {
    name: "c",
    family: "c",
    extensions: &["c", "h"],
    signs: Signs::NONE,
    host: None,
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    mask: Some(preprocess::hide_unreadable_arguments),
    mend: mend::mend,
    blank: &[],
    misplaced: None,
    read_tags: None,
    coding_line: false,
    settings: data_file!("c/settings.toml"),
    extract: &[data_file!("c/extract.scm"), data_file!("c/extract-expressions.scm")],
    schemes: &[SCHEME_1, SCHEME_1.with("c2", &[data_file!("c/fingerprint-2.scm")])],
    anatomy: data_file!("c/anatomy.scm"),
    edits: data_file!("c/edits.scm"),
    read_hidden: Some(attributes::read),
    fields: data_file!("c/fields.scm"),
    prelude: &[data_file!("c/prelude.hpp")],
    shapes: &[],
    frameworks: &[],
    is_manifest: |_| false,
    rules: rules::for_workspace,
    conventions: Conventions {
        tests: &["test_*.c", "*_test.c", "*_tests.c", "*-test.c", "test-*.c"],
        generated: &["CMakeFiles/", "_deps/", "*.pb-c.[ch]", "*.pb.h", "*.tab.[ch]", "lex.yy.c"],

        file_set_up_names: &["setUp", "tearDown"],
        is_special_method: is_operator,
        runs_unspelt: is_operator,
        runs_without_edge: is_operator,
        ..Conventions::USUAL
    },
    preprocess: Some(preprocess::preprocess),
};

pub static CPP: Definition = Definition {
    name: "cpp",
    extensions: &[
        "cpp", "cc", "cxx", "c++", "hpp", "hh", "hxx", "h++", "ipp", "inl", "tpp", "cppm", "ccm",
        "cxxm", "c++m", "ixx", "mpp", "mxx", "C", "H",
    ],
    conventions: Conventions {
        tests: &[
            "test_*.cpp",
            "test_*.cc",
            "*[-_]test.cpp",
            "*[-_]test.cc",
            "*_unittest.cpp",
            "*_unittest.cc",
            "*Test.cpp",
            "*Tests.cpp",
        ],
        generated: &["*.pb.cc", "moc_*.cpp", "qrc_*.cpp"],
        ..C.conventions
    },
    ..C
};

/// A destructor is as good as one.
fn is_operator(name: &str) -> bool {
    let is_sign = |rest: &str| rest.starts_with(|it: char| !it.is_alphanumeric() && it != '_');
    name.starts_with('~') || name.strip_prefix("operator").is_some_and(is_sign)
}
