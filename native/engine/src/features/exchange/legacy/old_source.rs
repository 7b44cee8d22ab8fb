//! Makes the source that the earlier ShadowGraph stored into a symbol that can be fingerprinted.
//!
//! It stored a declaration without its decorators, its `export` and its class. So the source is put
//! back into today's file, in place of today's declaration, and takes those from there.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::{Position, SourceText};
use shadowgraph_syntax::{Symbol, SymbolKind};

use super::notes::OldSymbol;
use crate::Result;
use crate::view::Table;
use crate::view::View;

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
    let (before, after) = match old.name.owner() {
        None => (String::new(), "\n"),
        Some(owner) if source.starts_with("def ") || source.starts_with("async def ") => {
            (format!("class {owner}:\n    "), "\n")
        }
        Some(owner) => (format!("class {owner} {{\n  "), "\n}\n"),
    };
    parse_between(view, old, &before, source, after)
}

fn put_back(view: &View, old: &OldSymbol, source: &str, today: OldCode) -> Result<Option<OldCode>> {
    let (symbol, text) = (&today.table.symbols[today.index], today.text.as_str());
    let start = stored_start(source, symbol, text);
    let end = offset(text, symbol.end).max(start);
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
    let text = SourceText::new(&[before, &indented(source, before), after].concat());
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

/// Where in today's declaration the part begins that would have been stored.
fn stored_start(source: &str, today: &Symbol, text: &str) -> usize {
    static LEFT_OUT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^\s*(@[\w.]+(\(.*\))?\s+)*(export\s+(default\s+)?)?(?<keyword>(const|let|var)\s+)?",
        )
        .expect("the pattern is valid")
    });
    let (start, name) = (offset(text, today.start), offset(text, today.name_start));
    let name_line = offset(text, Position { column: 1, ..today.name_start });
    if source.starts_with('@') {
        return text[start..]
            .find('@')
            .map(|at| start + at)
            .filter(|&at| at < name)
            .unwrap_or(start);
    }
    let from = start.max(name_line).min(name);
    let Some(found) = LEFT_OUT.captures(&text[from..name]) else { return from };
    let stored_keyword = found.name("keyword").filter(|_| !source.starts_with(today.name.simple()));
    from + stored_keyword.map_or(found.get_match().end(), |keyword| keyword.start())
}

/// The lines after the first kept their indentation. If the file's has grown since, a body that is
/// not in braces would fall out of its declaration.
fn indented(source: &str, before: &str) -> String {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let body = source.lines().skip(1).find(|line| !line.trim().is_empty());
    match body.is_some_and(|body| margin(body) <= margin(line)) && !source.ends_with('}') {
        true => source.replace('\n', &format!("\n{}", &line[..margin(line)])),
        false => source.to_owned(),
    }
}

fn offset(text: &str, Position { line, column }: Position) -> usize {
    let lines = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let (start, mut units): (usize, _) = (lines.map(str::len).sum(), 1);
    let within = text[start..].find(|character: char| {
        let is_reached = units >= column;
        units += character.len_utf16() as u32;
        is_reached
    });
    within.map_or(text.len(), |within| start + within)
}
