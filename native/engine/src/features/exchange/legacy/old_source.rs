//! Makes the source that the earlier ShadowGraph stored into a symbol that can be fingerprinted.
//!
//! It stored a declaration without its decorators, its `export` and its class. So the source is put
//! back into today's file, in place of today's declaration, and takes those from there.

use std::ops::Range;
use std::sync::Arc;

use shadowgraph_languages::fragments;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Symbol, SymbolKind};

use super::notes::OldSymbol;
use crate::Result;
use crate::view::{Table, View};

/// A symbol in a version of its file.
pub(super) struct OldCode {
    pub table: Arc<Table>,
    pub index: usize,
    pub text: SourceText,
}

/// None if no source was stored, or it is no declaration of that name.
pub fn old_code(view: &View, old: &OldSymbol) -> Result<Option<OldCode>> {
    let Some(source) = &old.source else { return Ok(None) };
    if let (Some(table), Ok(text)) = (view.table(&old.file)?, view.text(&old.file)) {
        let mut versions = Vec::new();
        for index in namesakes(&table, old) {
            let unchanged = OldCode { table: table.clone(), index, text: text.clone() };
            let Some(code) = put_back(view, old, source, unchanged)? else {
                continue;
            };
            let (then, today) = (&code.table.symbols[code.index], &table.symbols[index]);
            let likeness =
                (then.fingerprint == today.fingerprint, then.sketch.similarity(&today.sketch));
            let distance = today.name_start.line.abs_diff(old.line.unwrap_or(0));
            versions.push(((likeness, std::cmp::Reverse(distance)), code));
        }
        if let Some((_, code)) = versions.into_iter().max_by_key(|(rank, _)| *rank) {
            return Ok(Some(code));
        }
    }
    let (before, after) = fragments::surroundings(source, old.name.owner());
    parse_between(view, old, &before, source, after)
}

fn put_back(view: &View, old: &OldSymbol, source: &str, today: OldCode) -> Result<Option<OldCode>> {
    let (symbol, text) = (&today.table.symbols[today.index], today.text.as_str());
    let Range { start, end } = fragments::stored_part(source, symbol, text);
    if text[start..end] == *source {
        return Ok(Some(today));
    }
    parse_between(view, old, &text[..start], source, &text[end..])
}

fn parse_between(
    view: &View,
    old: &OldSymbol,
    before: &str,
    source: &str,
    after: &str,
) -> Result<Option<OldCode>> {
    let Some(language) = view.language(&old.file) else { return Ok(None) };
    let first = before.matches('\n').count() as u32 + 1;
    let lines = first..=first + source.matches('\n').count() as u32;
    let text = SourceText::new(&[before, &fragments::indented(source, before), after].concat());
    let Ok(table) = Table::parse(language, &old.file, &text)? else { return Ok(None) };
    let index = table.symbols.iter().skip(1).position(|symbol| {
        symbol.name.simple() == old.name.simple()
            && lines.contains(&symbol.name_start.line)
            && !symbol.flags.contains(Flags::BROKEN)
    });
    Ok(index.map(|index| OldCode { table: Arc::new(table), index: index + 1, text }))
}

/// The declarations that the old name may stand for. A method of another class is not one.
pub(super) fn namesakes(table: &Table, old: &OldSymbol) -> Vec<usize> {
    let is_it = |symbol: &Symbol| {
        let is_of_class = |owner| symbol.name.qualified.split('.').any(|part| part == owner);
        symbol.name.simple() == old.name.simple()
            && (old.source.is_none()
                || (symbol.name.kind == SymbolKind::Class) == (old.name.kind == SymbolKind::Class))
            && old.name.owner().is_none_or(is_of_class)
    };
    // Had it been a method of a class that was stored, its class would be known.
    let is_stranger = |symbol: &Symbol| {
        old.source.is_some()
            && old.name.owner().is_none()
            && symbol.name.kind == SymbolKind::Method
            && symbol.name.owner().is_some_and(|owner| old.siblings.contains(owner))
    };
    let symbols = table.symbols.iter().enumerate().skip(1);
    symbols.filter(|(_, it)| is_it(it) && !is_stranger(it)).map(|(index, _)| index).collect()
}
