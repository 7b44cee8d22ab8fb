//! Parts in earlier versions of their files.

use std::ops::RangeInclusive;
use std::sync::Arc;

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_notes::parts::{Passage, Sighting};
use shadowgraph_notes::{AnchorRecord, Confirmation, Digest};
use shadowgraph_syntax::{Symbol, SymbolKind, SymbolName};

use super::lines::{holder_lines, is_unchanged, seek, stands_as_before};
use super::recorded_holders;
use crate::Result;
use crate::view::chosen_lines::WHOLE_FILE;
use crate::view::parts::{Document, document};
use crate::view::{Table, View};

/// The text of the part that was confirmed, if that version has it.
pub fn confirmed_text(
    view: &View,
    version: &Document,
    anchor: &AnchorRecord,
    confirmed: &Confirmation,
) -> Result<Option<String>> {
    if is_on_lines(anchor) {
        let Some((table, index)) = lines_in(view, version, anchor)? else { return Ok(None) };
        let is_it = is_unchanged(view, version, (&table, index), confirmed)?
            && stands_as_before(view, version, (&table, index), confirmed)?;
        return Ok(is_it.then(|| table.excerpt(index, &version.text)));
    }
    Ok(version.parts(view)?.ok().and_then(|table| {
        let is_it = |&index: &usize| {
            let symbol = &table.symbols[index];
            Digest::from(symbol.fingerprint) == confirmed.fingerprint.digest
                && confirmed.name.as_ref() == Some(&symbol.name.qualified)
        };
        Some(table.excerpt(table.parts().find(is_it)?, &version.text))
    }))
}

/// The parts of that version that are of the anchor's kind. Its lines go by the name that it has.
pub fn like(view: &View, version: &Document, anchor: &AnchorRecord) -> Result<Vec<Symbol>> {
    if is_on_lines(anchor) {
        let found = lines_in(view, version, anchor)?.zip(anchor.place.symbol());
        return Ok(Vec::from_iter(found.map(|((table, index), name)| Symbol {
            name: name.clone(),
            ..table.symbols[index].clone()
        })));
    }
    Ok(version.parts(view)?.map(|table| table.symbols[table.parts()].to_vec()).unwrap_or_default())
}

/// Whether that version has the part just as it is now.
pub fn stood_in(view: &View, version: &Document, (table, index): (&Table, usize)) -> Result<bool> {
    let own = &table.symbols[index];
    if own.name.kind != SymbolKind::Lines {
        let count = |table: &Table| {
            let same_name = table.named(&own.name.qualified).iter().map(|&it| &table.symbols[it]);
            same_name.filter(|it| it.fingerprint == own.fingerprint).count()
        };
        return Ok(version.parts(view)?.is_ok_and(|then| count(&then) >= count(table)));
    }
    let Ok(now) = document(view, &table.path) else { return Ok(false) };
    let holder = now.holder(holder_lines(table, index));
    let passage = Passage::record(&holder, now.all_lines(), table.lines_of(index));
    let holder = Some(table.holder_of_part(index)).filter(|&holder| holder != TOP_LEVEL);
    let holder = lines_of_holder(view, version, holder.map(|holder| &table.symbols[holder].name))?;
    let then = version.holder(holder);
    Ok(match passage.map(|passage| passage.find(&then, Some(&own.sketch))) {
        Some(Sighting::At(numbers)) => {
            version.all_lines().within(&numbers).fingerprint() == own.fingerprint
        }
        _ => false,
    })
}

fn is_on_lines(anchor: &AnchorRecord) -> bool {
    anchor.place.symbol().is_some_and(|name| name.kind == SymbolKind::Lines)
}

fn lines_in(
    view: &View,
    version: &Document,
    anchor: &AnchorRecord,
) -> Result<Option<(Arc<Table>, usize)>> {
    let name = recorded_holders(anchor).last().and_then(|holder| holder.place.symbol());
    let holder = lines_of_holder(view, version, name)?;
    Ok(match anchor.confirmed.as_ref().map(|it| seek(version, Some(holder), it)) {
        Some(Sighting::At(numbers)) => version.lines(None, numbers),
        _ => None,
    })
}

/// Those of the whole file, if that version has no such symbol.
fn lines_of_holder(
    view: &View,
    version: &Document,
    name: Option<&SymbolName>,
) -> Result<RangeInclusive<u32>> {
    let Some(name) = name else { return Ok(WHOLE_FILE) };
    let found =
        version.parts(view)?.ok().and_then(|code| Some(code.lines_of(code.index_of(name)?)));
    Ok(found.unwrap_or(WHOLE_FILE))
}
