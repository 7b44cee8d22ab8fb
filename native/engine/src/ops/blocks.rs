//! The members that blocks apart from a type give it.

use std::collections::BTreeSet;

use shadowgraph_graph::SymbolId;

use crate::Result;
use crate::view::View;

impl View<'_> {
    /// A block is no symbol, so its header is a use of the type by the symbol around it.
    pub(super) fn block_members(&self, ty: SymbolId, name: &str) -> Result<Vec<SymbolId>> {
        let uses = self.graph.uses_of(ty)?.into_iter();
        let users: BTreeSet<SymbolId> =
            uses.map(|edge| edge.source).filter(|&it| it != ty).collect();
        let mut members = Vec::new();
        for user in users {
            let table = self.table_of(user)?;
            let block = match user.index() {
                0 => name.to_owned(),
                index => format!("{}.{name}", table.symbols[index].name.qualified),
            };
            for (index, symbol) in table.symbols.iter().enumerate().skip(user.index() + 1) {
                if symbol.parent as usize == user.index() && symbol.name.qualifier() == Some(&block)
                {
                    members.extend(self.with_members(SymbolId::new(user.file(), index))?);
                }
            }
        }
        Ok(members)
    }
}
