//! PHPUnit's filter, which matches `Class::method`. Before version 10 it takes only one path.

use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::runner::{EMPTY_NAME, NO_SELECTION, Runner, TestFile, any_of};

pub static PHPUNIT: Runner = Runner {
    name: "phpunit",
    family: "php",
    can_run: |_| true,
    whole_suite: NO_SELECTION,
    arguments: |selection| vec!["--filter".into(), any_of(&selection.each(pattern), EMPTY_NAME)],
};

/// A file's tests are in the class of its name, which Pest makes for those that are in none.
fn pattern(file: &TestFile, nesting: &[&Symbol]) -> String {
    let name_of = |kind| nesting.iter().find(|it| it.name.kind == kind).map(|it| it.name.simple());
    let class = name_of(SymbolKind::Class).unwrap_or(file.stem());
    let class = class.replace(|it: char| !it.is_alphanumeric() && it != '_', ".?");
    // Any other method, such as `setUp`, stands for its class.
    match name_of(SymbolKind::Method).filter(|name| name.starts_with("test")) {
        // The name of a data set may follow.
        Some(method) => format!(r"{class}::{method}(?!\w)"),
        None => format!("{class}::"),
    }
}
