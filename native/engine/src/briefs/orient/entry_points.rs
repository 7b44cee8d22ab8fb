//! Where to start reading: programs, what a library offers, and handlers.

use rustc_hash::FxHashSet;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::facts::Flags;

use super::is_aside;
use crate::Result;
use crate::api::{EntryKind, EntryPoint};
use crate::view::{Table, View};

impl View<'_> {
    /// Those that a manifest declares come first, and those of examples only if there are no others.
    pub(super) fn entry_points(&self) -> Result<Vec<EntryPoint>> {
        let mut found = Vec::new();
        for (kind, path, name) in self.declared_entries() {
            let Some(table) = self.table(&path)? else { continue };
            let mut symbols = table.symbols.iter().skip(1);
            let index = symbols.position(|symbol| Some(&symbol.name.qualified) == name.as_ref());
            found.push((path, entry_point(&table, index.map_or(0, |index| index + 1), kind)));
        }
        let declared = found.len();
        for (path, _) in self.files.iter().filter(|(path, _)| self.is_product(path)) {
            if let Some(table) = self.table(path)? {
                found.extend(marked(&table).into_iter().map(|entry| (path.clone(), entry)));
            }
        }
        found[declared..]
            .sort_by_key(|(path, entry)| (entry.kind, path.as_str().matches('/').count()));
        if !found.iter().all(|(path, _)| is_aside(path)) {
            found.retain(|(path, _)| !is_aside(path));
        }
        let mut seen: FxHashSet<(RepoPath, EntryKind)> = FxHashSet::default();
        found.retain(|(path, entry)| {
            seen.insert((path.clone(), entry.kind)) || entry.kind == EntryKind::Handler
        });
        Ok(found.into_iter().map(|(_, entry)| entry).collect())
    }
}

/// Those that the language's queries mark. A `main` comes before the top level that calls it.
fn marked(table: &Table) -> Vec<EntryPoint> {
    let kind = |index: usize| match table.symbols[index].name.qualified.as_str() {
        _ if index == 0 => Some(EntryKind::Program),
        "main" => Some(EntryKind::Program),
        // It runs by itself, but nothing starts there.
        "init" => None,
        _ => Some(EntryKind::Handler),
    };
    let indexes = (1..table.symbols.len()).chain([0]);
    indexes
        .filter(|&index| table.symbols[index].flags.contains(Flags::ENTRY))
        .filter_map(|index| Some(entry_point(table, index, kind(index)?)))
        .collect()
}

fn entry_point(table: &Table, index: usize, kind: EntryKind) -> EntryPoint {
    let symbol = table.symbols.get(index).filter(|_| index > 0);
    EntryPoint {
        target: symbol.map_or_else(|| table.path.to_string(), |_| table.place(index).to_string()),
        file: table.path.to_string(),
        symbol: symbol.map(|symbol| symbol.name.to_string()),
        line: symbol.map_or(1, |symbol| symbol.name_start.line),
        kind,
    }
}
