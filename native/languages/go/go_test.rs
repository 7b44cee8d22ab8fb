//! `go test`, which takes packages and one pattern for the tests in all of them.

use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::paths::folder;
use crate::runner::{EMPTY_NAME, Runner, Selection, any_of};

pub static GO_TEST: Runner = Runner {
    name: "go",
    family: "go",
    can_run: |path| path.ends_with("_test.go") && !path.split('/').any(|part| part == "testdata"),
    whole_suite: "./...",
    arguments,
};

fn arguments(selection: &Selection) -> Vec<String> {
    let mut arguments = selection.each(|file, _| format!("./{}", folder(&file.argument)));
    let patterns = selection.each(|_, nesting| pattern(nesting.first()?));
    if let Some(patterns) = patterns.into_iter().collect::<Option<Vec<_>>>() {
        arguments.extend(["-run".into(), any_of(&patterns, EMPTY_NAME)]);
    }
    arguments
}

/// It selects the function's subtests too. None for what other tests run, such as a suite's method.
fn pattern(symbol: &Symbol) -> Option<String> {
    let name = symbol.name.simple();
    let is_run_by_name = symbol.name.kind == SymbolKind::Function
        && name != "TestMain"
        && ["Test", "Example", "Fuzz", "Benchmark"].iter().any(|prefix| name.starts_with(prefix));
    is_run_by_name.then(|| format!("^{name}$"))
}
