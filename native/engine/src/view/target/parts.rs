//! Targets that are no symbols of the graph: `cfg.py#Settings.PORT`, `ci.yml#jobs.test`, `a.sh:10-14`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::parts::words;
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::{Symbol, SymbolKind};

use super::Target;
use super::mistakes::{ambiguous, best, not_found};
use super::syntax::NameQuery;
use crate::api::{Action, ErrorCode};
use crate::base::source::Skip;
use crate::view::parts::{LEFT_OUT, document, parts_of};
use crate::view::{Table, View};
use crate::{Error, Result};

/// A note keeps three bytes for each.
const MAX_LINES: u32 = 1000;

/// `10-14`, or `L10-L14` as in a link.
pub(super) fn parse_lines(text: &str) -> Option<RangeInclusive<u32>> {
    let number = |text: &str| text.strip_prefix('L').unwrap_or(text).parse().ok();
    let (first, last) = text.split_once(['-', '–'])?;
    Some(number(first)?..=number(last)?)
}

pub fn lines_in(view: &View, path: &RepoPath, numbers: RangeInclusive<u32>) -> Result<Target> {
    let document = document(view, path).map_err(|skip| unavailable(path, &skip))?;
    let (first, last) = (*numbers.start(), *numbers.end());
    let problem = if first == 0 || first > last {
        "do not go from a first line to a last, counted from 1".to_owned()
    } else if !document.has_line(last) {
        format!("go past its end, which is at line {}", document.text.as_str().lines().count())
    } else if last - first >= MAX_LINES {
        format!("are more than the {MAX_LINES} that one note can be on")
    } else if let Some((table, index)) = document.lines(view.table(path)?.as_deref(), numbers) {
        return Ok(Target::Symbol(table, index));
    } else {
        "are blank".to_owned()
    };
    Err(Error::new(
        ErrorCode::UnknownTarget,
        format!("lines {first}-{last} of {path} {problem}"),
        format!("Give other lines, or just `{path}` for the whole file."),
    ))
}

pub fn named_parts(view: &View, path: &RepoPath) -> Result<Arc<Table>> {
    parts_of(view, path)?.map_err(|skip| unavailable(path, &skip))
}

/// A key, a section or a table.
pub(super) fn part_named(
    view: &View,
    path: &RepoPath,
    name: &str,
    is_exact: bool,
) -> Result<Target> {
    let table = named_parts(view, path)?;
    let query = NameQuery::new(name);
    let mut found = select(&table, &query);
    if found.is_empty() && !is_exact {
        found = spelt_otherwise(&table, name);
    }
    one_of(&table, name, found)?.ok_or_else(|| {
        let what = table.symbols.get(1).map_or("part".to_owned(), |it| it.name.kind.to_string());
        let similar = best(resembling(&table, &query).into_iter());
        not_found(view, &table, format!("{path} has no {what} `{name}`"), similar)
    })
}

/// A field's name is kept without the `$` or `@` that some languages write before it.
pub(super) fn field_named(view: &View, path: &RepoPath, name: &str) -> Result<Option<Target>> {
    let Ok(table) = parts_of(view, path)? else { return Ok(None) };
    let bare = name.replace(['$', '@'], "");
    let found = [name, &bare].map(|name| select(&table, &NameQuery::new(name)));
    one_of(&table, name, found.into_iter().find(|it| !it.is_empty()).unwrap_or_default())
}

/// Each field as a target, with how much it resembles what was typed.
pub(super) fn similar_fields(
    view: &View,
    path: &RepoPath,
    query: &NameQuery,
) -> Result<Vec<(f64, String)>> {
    Ok(parts_of(view, path)?.map(|table| resembling(&table, query)).unwrap_or_default())
}

pub fn part_on(
    view: &View,
    path: &RepoPath,
    line: u32,
    column: Option<u32>,
) -> Result<Option<(Arc<Table>, usize)>> {
    let Ok(table) = parts_of(view, path)? else { return Ok(None) };
    let found = match column {
        Some(column) => table.part_at(Position { line, column }),
        None => table.part_on_line(line),
    };
    Ok(found.map(|index| (table, index)))
}

fn select(table: &Table, query: &NameQuery) -> Vec<usize> {
    query.select(table.parts().map(|index| (index, &table.symbols[index])).collect(), true)
}

/// In another case, with other punctuation as in a link to a heading, or with items by their numbers.
fn spelt_otherwise(table: &Table, name: &str) -> Vec<usize> {
    let letters =
        |text: &str| words(text).flat_map(str::chars).flat_map(char::to_lowercase).collect();
    let wanted: String = letters(name);
    let (mut numbered, mut items) = (vec![String::new()], vec![0; table.symbols.len()]);
    let (mut whole, mut by_own_name) = (Vec::new(), Vec::new());
    for index in table.parts() {
        let Symbol { name, parent, .. } = &table.symbols[index];
        let outer = &table.symbols[*parent as usize].name.qualified;
        let own = name.qualified.strip_prefix(outer).unwrap_or(&name.qualified);
        let is_item = name.kind == SymbolKind::Key && own.starts_with('[');
        let step = if is_item { items[*parent as usize].to_string() } else { letters(own) };
        items[*parent as usize] += u32::from(is_item);
        numbered.push(format!("{}{step}", numbered[*parent as usize]));
        whole.extend((numbered[index] == wanted).then_some(index));
        by_own_name.extend(
            (!is_item && [step, letters(name.simple())].contains(&wanted)).then_some(index),
        );
    }
    match (wanted.is_empty(), whole.is_empty()) {
        (true, _) => Vec::new(),
        (_, true) => by_own_name,
        _ => whole,
    }
}

fn one_of(table: &Arc<Table>, name: &str, found: Vec<usize>) -> Result<Option<Target>> {
    match found[..] {
        [] => Ok(None),
        [index] => Ok(Some(Target::Symbol(table.clone(), index))),
        _ => Err(ambiguous(name, found.iter().map(|&it| table.place(it).to_string()).collect())),
    }
}

fn resembling(table: &Table, query: &NameQuery) -> Vec<(f64, String)> {
    let scored = |index: usize| {
        (query.resemblance(&table.symbols[index].name.qualified), table.place(index).to_string())
    };
    table.parts().map(scored).collect()
}

fn unavailable(path: &RepoPath, skip: &Skip) -> Error {
    let message = format!("no part of {path} can take a note, because {}", skip.reason);
    if skip.reason == LEFT_OUT {
        return Error::new(ErrorCode::NoSymbols, message, Action::KeepPrivate);
    }
    let hint = format!("Give just `{path}` to put a note on the whole file.");
    Error::new(ErrorCode::NoSymbols, message, hint)
}
