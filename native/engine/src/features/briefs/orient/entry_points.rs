//! Where to start reading: programs, what a library offers, and handlers.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Conventions;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::asides::is_aside;
use super::manifests::declared_entries;
use crate::Result;
use crate::api::{EntryKind, EntryPoint};
use crate::view::{Table, View};

/// Those that a manifest declares come first, and those of examples only if there are no others.
pub fn find_entry_points(view: &View) -> Result<Vec<EntryPoint>> {
    let mut found = Vec::new();
    for (kind, path, name) in declared_entries(view) {
        let Some(table) = view.table(&path)? else { continue };
        let mut symbols = table.symbols.iter().skip(1);
        let index = symbols.position(|symbol| Some(&symbol.name.qualified) == name.as_ref());
        found.push((path, entry_point(&table, index.map_or(0, |index| index + 1), kind)));
    }
    let declared = found.len();
    for (path, _) in view.files.iter().filter(|(path, _)| view.is_product(path)) {
        if let Some((table, conventions)) = view.table(path)?.zip(view.conventions(path)) {
            found
                .extend(marked(&table, conventions).into_iter().map(|entry| (path.clone(), entry)));
        }
    }
    found[declared..].sort_by_key(|(path, entry)| {
        (entry.kind, Reverse(entry.handlers), path.as_str().matches('/').count())
    });
    if !found.iter().all(|(path, _)| is_aside(path)) {
        found.retain(|(path, _)| !is_aside(path));
    }
    let mut seen: FxHashSet<(RepoPath, EntryKind)> = FxHashSet::default();
    found.retain(|(path, entry)| seen.insert((path.clone(), entry.kind)));
    Ok(found.into_iter().map(|(_, entry)| entry).collect())
}

/// Those that the language's queries mark.
fn marked(table: &Table, conventions: &Conventions) -> Vec<EntryPoint> {
    let name = |index: usize| table.symbols[index].name.simple();
    // The top level comes last, since the function that it calls says more.
    let marked = table
        .declared()
        .chain([0])
        .filter(|&index| table.symbols[index].flags.contains(Flags::ENTRY))
        .filter(|&index| table.symbols[index].name.kind != SymbolKind::Route);
    let (programs, mut handlers): (Vec<usize>, Vec<usize>) = marked.partition(|&index| {
        index == TOP_LEVEL || name(index).eq_ignore_ascii_case(conventions.program)
    });
    handlers.retain(|&index| Some(name(index)) != conventions.initializer);
    let program = programs.first().map(|&index| entry_point(table, index, EntryKind::Program));
    let handler = handlers.first().map(|&first| EntryPoint {
        handlers: handlers.len() as u32,
        ..entry_point(table, if handlers.len() == 1 { first } else { 0 }, EntryKind::Handler)
    });
    program.into_iter().chain(handler).collect()
}

fn entry_point(table: &Table, index: usize, kind: EntryKind) -> EntryPoint {
    let symbol = table.symbols.get(index).filter(|_| index != TOP_LEVEL);
    EntryPoint {
        target: symbol.map_or_else(|| table.path.to_string(), |_| table.place(index).to_string()),
        file: table.path.to_string(),
        symbol: symbol.map(|symbol| symbol.name.to_string()),
        line: symbol.map_or(1, |symbol| symbol.name_start.line),
        kind,
        handlers: 0,
    }
}
