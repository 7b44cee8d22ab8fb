//! Views that no code is seen to show. A framework may still find one by a name that is computed.

use shadowgraph_graph::{SymbolId, TOP_LEVEL};

use super::Subject;
use crate::Result;
use crate::view::View;

pub(super) const REASON: &str = "it is a view, which may be shown by a name that is computed";

pub(super) fn is_never_shown(view: &View, subject: &Subject, id: SymbolId) -> Result<bool> {
    let table = &subject.version.table;
    let endings = view.conventions(&table.path).map(|it| it.views).unwrap_or_default();
    if !endings.iter().any(|ending| table.path.as_str().ends_with(ending)) {
        return Ok(false);
    }
    // A view that is compiled to a class is that class.
    let whole = table.symbols.iter().position(|it| it.name.kind.is_type()).unwrap_or(TOP_LEVEL);
    Ok(id.index() == whole && view.graph.uses_of(id)?.is_empty())
}
