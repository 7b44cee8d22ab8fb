//! Ruby.

mod erb;
mod frameworks;
mod helpers;
mod heredocs;
mod literals;
mod mend;
mod preprocess;
mod rspec;
mod rules;
mod views;

pub use self::rspec::RSPEC;
use crate::definition::data_file;
use crate::{Conventions, Definition, Host, SchemeDefinition, Signs};

const SCHEME_1: SchemeDefinition =
    SchemeDefinition::new("rb1", &[data_file!("ruby/fingerprint-1.scm")], literals::read);

pub const RUBY: Definition = Definition {
    name: "ruby",
    family: "ruby",
    extensions: &["rb", "rake", "gemspec", "ru", "jbuilder", "Rakefile", "Gemfile"],
    signs: Signs::run_by(&["ruby", "jruby", "rails"]),
    host: None,
    grammar: || tree_sitter_ruby::LANGUAGE.into(),
    mask: None,
    mend: mend::mend,
    blank: &[],
    misplaced: None,
    read_tags: None,
    coding_line: true,
    settings: data_file!("ruby/settings.toml"),
    extract: &[
        data_file!("ruby/extract.scm"),
        data_file!("ruby/frameworks/action-mailer.scm"),
        data_file!("ruby/frameworks/action-view.scm"),
        data_file!("ruby/frameworks/jobs.scm"),
    ],
    schemes: &[SCHEME_1, SCHEME_1.with("rb2", &[data_file!("ruby/fingerprint-2.scm")])],
    anatomy: data_file!("ruby/anatomy.scm"),
    edits: data_file!("ruby/edits.scm"),
    read_hidden: None,
    fields: data_file!("ruby/fields.scm"),
    prelude: &[data_file!("ruby/prelude.rb")],
    shapes: &[data_file!("ruby/shapes.scm")],
    frameworks: frameworks::ALL,
    is_manifest: |_| false,
    rules: |_| Box::new(rules::RubyRules),
    conventions: Conventions {
        tests: &["*_spec.rb", "*_test.rb", "**/spec/**/*.rb", "**/features/**/*_steps.rb"],
        views: views::EXTENSIONS,
        generated: &["**/db/schema.rb", "*_pb.rb"],
        is_suite_set_up: |name| {
            matches!(name, "spec_helper.rb" | "rails_helper.rb" | "test_helper.rb")
        },
        is_special_method: |name| {
            name.starts_with(|first: char| first.is_ascii_punctuation() && first != '_')
                || matches!(
                    name,
                    "to_s"
                        | "to_str"
                        | "to_json"
                        | "inspect"
                        | "each"
                        | "hash"
                        | "eql?"
                        | "method_missing"
                        | "respond_to_missing?"
                        | "included"
                        | "inherited"
                )
        },
        inert_bases: &["StandardError", "Struct", "Data"],
        ..Conventions::USUAL
    },
    preprocess: Some(preprocess::prepare),
};

pub const ERB: Definition = Definition {
    name: "erb",
    extensions: &["erb"],
    signs: Signs::NONE,
    host: Some(Host::new(erb::transcribe)),
    coding_line: false,
    ..RUBY
};
