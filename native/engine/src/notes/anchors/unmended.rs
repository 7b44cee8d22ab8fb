//! Anchors that were recorded where the grammar saw a syntax error that has since been mended.
//!
//! Such an anchor has the name and fingerprint that the broken tree gave. So the file is read that
//! way again, until the note is next confirmed.

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_notes::{AnchorRecord, Digest, Soundness, matching};
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{ParsedFile, Symbol};

use super::by_name::find_in;
use crate::Result;
use crate::view::{Table, View};

/// The file's symbols as they are without mends. There are none if it cannot be read.
pub(super) fn symbols<'t>(
    language: &Language,
    table: &'t Table,
    text: impl FnOnce() -> Option<SourceText>,
) -> Result<&'t [Symbol]> {
    let grammar = language.grammar()?;
    let read = || Some(ParsedFile::unmended(grammar, &text()?).ok()?.extract("").symbols);
    Ok(table.unmended.get_or_init(|| read().unwrap_or_default()))
}

/// Which of the table's symbols one of those is. A local that seemed to be a symbol is part of one.
fn heir(table: &Table, unmended: &[Symbol], index: usize) -> Option<usize> {
    if index == TOP_LEVEL { Some(0) } else { table.symbol_at(unmended[index].name_start) }
}

/// Those whose heir is the table's symbol at `own`.
pub(super) fn forerunners(table: &Table, own: usize, unmended: &[Symbol]) -> Vec<usize> {
    let extent = table.symbols[own].start..=table.symbols[own].end;
    let near =
        (0..unmended.len()).filter(|&at| at == 0 || extent.contains(&unmended[at].name_start));
    near.filter(|&at| heir(table, unmended, at) == Some(own)).collect()
}

/// For a valid anchor: what it cannot see, if an error cut its symbol short when it was recorded.
pub(super) fn blind_spot(table: &Table, own: usize, anchor: &AnchorRecord) -> Option<String> {
    let unmended = table.unmended.get().filter(|_| !is_unchanged(anchor, &table.symbols[own]))?;
    let is_seen = |symbol: &&Symbol| {
        symbol.name_start == table.symbols[own].name_start && is_unchanged(anchor, symbol)
    };
    let end = unmended.iter().find(is_seen)?.end;
    (end < table.symbols[own].end).then(|| {
        format!(
            "A false syntax error hid the code after line {} when this note was recorded. \
             Confirm the note to watch that too.",
            end.line
        )
    })
}

fn is_unchanged(anchor: &AnchorRecord, symbol: &Symbol) -> bool {
    let digest = Digest::from(symbol.watched(anchor.watch));
    anchor.confirmed.as_ref().is_some_and(|confirmed| confirmed.fingerprint.digest == digest)
}

/// The index of the anchor's symbol, by its name now or by the one that it had without mends.
pub(super) fn find_by_name(
    view: &View,
    anchor: &AnchorRecord,
    table: &Table,
) -> Result<Option<usize>> {
    let found = find_in(anchor, table);
    let had_errors = anchor.confirmed.as_ref().is_some_and(|it| it.soundness != Soundness::Sound);
    let is_settled = found.is_some_and(|index| is_unchanged(anchor, &table.symbols[index]));
    let Some(language) = view.language(&table.path).filter(|_| had_errors && !is_settled) else {
        return Ok(found);
    };
    let unmended = symbols(language, table, || view.text(&table.path).ok())?;
    Ok(match matching::find_by_name(anchor, unmended) {
        Some(index) if found.is_none() || is_unchanged(anchor, &unmended[index]) => {
            heir(table, unmended, index).or(found)
        }
        _ => found,
    })
}
