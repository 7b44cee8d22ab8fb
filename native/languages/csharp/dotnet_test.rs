//! The filter of `dotnet test`.

use shadowgraph_syntax::Symbol;

use crate::runner::{NO_SELECTION, Runner, TestFile, any_of};

const NO_TEST: &str = "FullyQualifiedName=_";

pub static DOTNET_TEST: Runner = Runner {
    name: "dotnet",
    family: "csharp",
    can_run: |_| true,
    whole_suite: NO_SELECTION,
    arguments: |selection| {
        vec!["--filter".into(), any_of(&selection.each(conditions).concat(), NO_TEST)]
    },
};

/// Any of them selects it. Class and method are asked for apart, since a fixture's arguments may
/// stand between them.
fn conditions(file: &TestFile, nesting: &[&Symbol]) -> Vec<String> {
    let has = |symbol: &Symbol| format!("FullyQualifiedName~{}", symbol.name.simple());
    let Some(at) = nesting.iter().position(|symbol| symbol.name.kind.is_type()) else {
        let classes = file.symbols.iter().filter(|symbol| symbol.name.kind.is_type());
        return classes.map(has).collect();
    };
    let method = nesting[at..]
        .iter()
        .find(|symbol| symbol.name.kind.is_callable() && is_test(file.head(symbol)));
    let parts: Vec<_> = [&nesting[at]].into_iter().chain(method).map(|it| has(it)).collect();
    vec![parts.join("&")]
}

/// Any other method, such as one that runs before each test, stands for its class.
fn is_test(head: &str) -> bool {
    let mut words = head.split(|it: char| !it.is_alphanumeric());
    words.any(|word| matches!(word, "Fact" | "Theory" | "Test" | "TestCase" | "TestMethod"))
}
