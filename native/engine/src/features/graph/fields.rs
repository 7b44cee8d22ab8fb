//! The references of a field, and what may hide more of them.

use crate::Result;
use crate::api::{Doubt, EdgeKind, Reference, References};
use crate::view::View;
use crate::view::doubt::{Inquiry, Topic, doubts};
use crate::view::field_uses::{FieldUse, FieldUses, Search, uses_of_field};
use crate::view::symbols::{SymbolVersion, confidence, describe_symbol};

pub fn references(view: &View, field: SymbolVersion, limit: usize) -> Result<References> {
    let found = uses_of_field(view, field, Search::Everywhere)?;
    let reference = |&FieldUse { source, at, exact }: &FieldUse| {
        let table = view.table_of(source)?;
        Ok(Reference {
            file: table.path.to_string(),
            line: at.line,
            column: at.column,
            symbol: table.symbols[source.index()].name.to_string(),
            kind: EdgeKind::References,
            confidence: confidence(exact),
            test: view.is_test(source)?,
        })
    };
    Ok(References {
        symbol: describe_symbol(&found.field.table.path, found.field.symbol()),
        references: found.uses.iter().take(limit).map(reference).collect::<Result<_>>()?,
        total: found.uses.len() as u32,
        unresolved_calls: 0,
        doubt: field_doubts(view, &found, Inquiry::default(), limit)?,
    })
}

pub fn field_doubts(
    view: &View,
    found: &FieldUses,
    inquiry: Inquiry,
    limit: usize,
) -> Result<Vec<Doubt>> {
    let inquiry = Inquiry { fields: std::slice::from_ref(found), ..inquiry };
    doubts(view, &inquiry, Topic::Target, limit)
}
