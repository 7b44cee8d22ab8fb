//! RSpec's locations.

use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::runner::{NO_SELECTION, Runner, TestFile};

pub static RSPEC: Runner = Runner {
    name: "rspec",
    family: "ruby",
    can_run: |path| path.ends_with("_spec.rb"),
    whole_suite: NO_SELECTION,
    arguments: |selection| selection.each(location),
};

/// Shared examples run wherever they are included, and not at their own line.
fn location(file: &TestFile, nesting: &[&Symbol]) -> String {
    let is_shared =
        |it: &&Symbol| file.text_from(it).trim_start_matches("RSpec.").starts_with("shared_");
    match nesting.iter().rfind(|symbol| symbol.name.kind == SymbolKind::Test) {
        Some(test) if !nesting.iter().any(is_shared) => {
            format!("{}:{}", file.argument, test.start.line)
        }
        _ => file.argument.clone(),
    }
}
