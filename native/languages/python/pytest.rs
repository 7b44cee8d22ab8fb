//! pytest's node ids.

use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::paths::folder;
use crate::runner::{NO_SELECTION, Runner, TestFile};

pub static PYTEST: Runner = Runner {
    name: "pytest",
    family: "python",
    can_run: |path| path.ends_with(".py"),
    whole_suite: NO_SELECTION,
    arguments: |selection| selection.each(node_id),
};

/// An id that pytest does not collect stops the whole run, so it ends before any part that may be one.
fn node_id(file: &TestFile, nesting: &[&Symbol]) -> String {
    if matches!(file.stem(), "conftest" | "__init__") {
        return Some(folder(&file.argument)).filter(|it| !it.is_empty()).unwrap_or(".").to_owned();
    }
    let opts_out = file.text.as_str().contains("__test__");
    let mut id = file.argument.clone();
    for symbol in nesting.iter().take_while(|symbol| is_collected(symbol) && !opts_out) {
        id.extend(["::", symbol.name.simple()]);
        if symbol.name.kind.is_callable() {
            break;
        }
    }
    id
}

fn is_collected(symbol: &Symbol) -> bool {
    match symbol.name.kind {
        SymbolKind::Class => {
            let bases = symbol.signature.split_once('(').unwrap_or_default().1;
            symbol.name.simple().starts_with("Test")
                || bases.split([',', ')']).any(|base| base.trim().ends_with("TestCase"))
        }
        kind => kind.is_callable() && symbol.name.simple().starts_with("test"),
    }
}
