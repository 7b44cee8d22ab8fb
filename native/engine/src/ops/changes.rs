//! Which symbols differ between a commit and the working tree, formatting aside.

use std::sync::Arc;

use rayon::prelude::*;
use shadowgraph_graph::{Reached, Step, SymbolId};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{EdgeKind, FileId, Key};
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::api::Change;
use crate::index::{Replacement, Resolving};
use crate::shadow_folder::SHADOW;
use crate::view::{Source, Table, View};
use crate::{Result, source};

/// A symbol of this weight has enough code that an identical one elsewhere is the same, moved.
const MIN_MOVED_WEIGHT: u32 = 20;

/// A symbol in one version of a file.
pub(super) type Version = (Arc<Table>, usize);

pub(super) struct SymbolChange {
    pub change: Change,
    pub before: Option<Version>,
    pub after: Option<Version>,
}

#[derive(Default)]
pub(super) struct Differences {
    pub symbols: Vec<SymbolChange>,
    pub other_files: Vec<RepoPath>,
    /// The changed source files as they were.
    old_files: Vec<(Arc<Table>, Facts)>,
}

impl View<'_> {
    pub(super) fn differences(&self, base: Option<&str>) -> Result<Differences> {
        let mut found = Differences::default();
        let mut blobs = self.git.blobs()?;
        let mut sources = Vec::new();
        for change in self.git.working_changes(base)? {
            let path = change.path;
            if path.as_str().split('/').any(|part| part == SHADOW)
                || self.config.exclude.cover(path.as_str())
            {
                continue;
            }
            match (self.language(&path), self.source(&path)?) {
                (Some(language), now @ (Source::Parsed(_) | Source::Missing)) => sources.push((
                    path,
                    language,
                    change.before.and_then(|blob| blobs.read(&blob)),
                    now,
                )),
                _ => found.other_files.push(path),
            }
        }
        let parsed = sources.into_par_iter().map(|(path, language, bytes, now)| {
            let text = bytes.and_then(|bytes| source::decode(&bytes, Some(language)).ok());
            let old = text
                .map(|text| source::extract(language, path.as_str(), &text))
                .transpose()?
                .and_then(|extracted| extracted.ok());
            let old = old.map(|old| {
                (
                    Arc::new(Table::new(
                        language,
                        &path,
                        old.symbols,
                        old.first_error.map(|at| at.line),
                    )),
                    old.facts,
                )
            });
            Ok((old, if let Source::Parsed(table) = now { Some(table) } else { None }))
        });
        for (old, now) in parsed.collect::<Result<Vec<_>>>()? {
            if let Some((table, line)) =
                now.as_ref().and_then(|table| Some((table, table.error_line?)))
            {
                self.warn(format!("{}:{line}: a syntax error may hide symbols, or make them seem changed. Fix it for a true answer.", table.path));
            }
            compare(old.as_ref().map(|(table, _)| table), now.as_ref(), &mut found.symbols);
            found.old_files.extend(old);
        }
        pair_moves(&mut found.symbols);
        Ok(found)
    }

    /// Code that still uses what was removed or moved. Those edges are gone from the graph, so the
    /// files that might have had them are resolved once more, against the old files.
    pub(super) fn broken_uses(
        &self,
        differences: &mut Differences,
    ) -> Result<Vec<(Version, Reached)>> {
        let gone: Vec<&Version> = differences
            .symbols
            .iter()
            .filter(|each| each.change != Change::Modified)
            .filter_map(|each| each.before.as_ref())
            .collect();
        let had_loss = |(table, _): &(Arc<Table>, Facts)| {
            gone.iter().any(|(holder, _)| Arc::ptr_eq(holder, table))
        };
        let (mut replacements, mut tables) = (Vec::new(), Vec::new());
        let spare_ids =
            (self.files.iter().map(|(_, file)| file.id.0 + 1).max().unwrap_or_default()..)
                .map(FileId);
        for ((table, facts), spare) in
            std::mem::take(&mut differences.old_files).into_iter().filter(had_loss).zip(spare_ids)
        {
            replacements.push(Replacement {
                id: self.files.at(table.path.as_str()).map_or(spare, |file| file.id),
                path: table.path.clone(),
                facts,
            });
            tables.push(table);
        }
        let resolving = Resolving::new(
            &self.languages,
            self.listing
                .as_ref()
                .map(|listing| listing.read_manifests(&self.root))
                .unwrap_or_default(),
        );
        let mut keys = rustc_hash::FxHashSet::default();
        for Replacement { path, facts, .. } in &replacements {
            keys.extend([Key::interface(path.as_str()), Key::existence(path.as_str())]);
            keys.extend(
                self.language(path)
                    .map(|language| resolving.provided_keys(language, path.as_str(), facts))
                    .transpose()?
                    .into_iter()
                    .flatten(),
            );
        }
        let mut due = Vec::new();
        for file in self.graph.files_consulting(&keys)? {
            let text = self.text(self.path_of(file)?).ok();
            let is_mentioned = |(table, index): &&Version| {
                text.as_ref()
                    .is_some_and(|text| text.as_str().contains(table.symbols[*index].name.simple()))
            };
            due.extend(gone.iter().any(is_mentioned).then_some(file));
        }
        let old_table = |file: FileId| {
            replacements.iter().position(|each| each.id == file).map(|at| &tables[at])
        };
        let mut broken = Vec::new();
        for edge in resolving
            .run_with(&replacements, &self.files, self.graph, &due)?
            .iter()
            .flat_map(|resolution| &resolution.edges)
        {
            let is_target = |(table, index): &&&Version| {
                old_table(edge.target.file).is_some_and(|old| Arc::ptr_eq(old, table))
                    && *index == edge.target.index.0 as usize
            };
            let Some(&target) = gone.iter().find(is_target) else { continue };
            let (source, line) = match old_table(edge.source.file) {
                Some(old) => (self.symbol_id(&old.place(edge.source.index.0 as usize))?, 0),
                None => (Some(SymbolId::from(edge.source)), edge.at.line),
            };
            // An import of it fails as surely as a call does.
            let kind =
                if edge.kind == EdgeKind::Imports { EdgeKind::References } else { edge.kind };
            broken.extend(source.map(|to| {
                let step = Step { to, kind, exact: edge.exact, site: (to, line), through: None };
                (
                    target.clone(),
                    Reached { symbol: to, depth: 1, exact: edge.exact, from: SymbolId::NONE, step },
                )
            }));
        }
        Ok(broken)
    }
}

fn compare(old: Option<&Arc<Table>>, new: Option<&Arc<Table>>, changes: &mut Vec<SymbolChange>) {
    let versions = |table: Option<&Arc<Table>>| -> Vec<Version> {
        table
            .iter()
            .flat_map(|table| (0..table.symbols.len()).map(|index| (Arc::clone(table), index)))
            .collect()
    };
    let (mut before, mut after) = (versions(old), versions(new));
    let is_namesake = |left: &Symbol, right: &Symbol| {
        left.name.qualified == right.name.qualified && left.name.kind == right.name.kind
    };
    let take = |from: &mut Vec<Version>, wanted: &dyn Fn(&Symbol) -> bool| {
        from.iter().position(|each| wanted(symbol(each))).map(|at| from.remove(at))
    };
    after.retain(|now| {
        take(&mut before, &|then| {
            is_namesake(then, symbol(now)) && then.fingerprint == symbol(now).fingerprint
        })
        .is_none()
    });
    for now in after {
        let then = take(&mut before, &|then| is_namesake(then, symbol(&now)));
        let change = if then.is_some() { Change::Modified } else { Change::Added };
        changes.push(SymbolChange { change, before: then, after: Some(now) });
    }
    changes.extend(before.into_iter().map(|then| SymbolChange {
        change: Change::Removed,
        before: Some(then),
        after: None,
    }));
    // A file that comes or goes is its symbols; its top level is only listed if it has none.
    let has_symbols = |(table, index): &Version| *index == 0 && table.symbols.len() > 1;
    changes.retain(|each| {
        each.change == Change::Modified || !each.before.iter().chain(&each.after).any(has_symbols)
    });
    // A suite is only the tests in it.
    changes.retain(|each| {
        !each.after.as_ref().is_some_and(|(table, index)| {
            let is_test = |at: usize| {
                table.symbols.get(at).is_some_and(|symbol| symbol.name.kind == SymbolKind::Test)
            };
            is_test(*index)
                && (index + 1..table.symbols.len())
                    .any(|inner| is_test(inner) && table.symbols[inner].parent as usize == *index)
        })
    });
}

/// A removed symbol and an added one with the same code are one that moved, if neither has a twin.
fn pair_moves(changes: &mut Vec<SymbolChange>) {
    let is_same = |then: &Version, now: &Version| {
        let (then, now) = (symbol(then), symbol(now));
        then.fingerprint == now.fingerprint
            && (then.name.simple() == now.name.simple() || then.sketch.weight() >= MIN_MOVED_WEIGHT)
    };
    let with = |change: Change| -> Vec<usize> {
        (0..changes.len()).filter(|&at| changes[at].change == change).collect()
    };
    let (removed, added) = (with(Change::Removed), with(Change::Added));
    let fits = |from: usize, to: usize| {
        changes[from]
            .before
            .as_ref()
            .zip(changes[to].after.as_ref())
            .is_some_and(|(then, now)| is_same(then, now))
    };
    let heirs =
        |from: usize| added.iter().copied().filter(|&to| fits(from, to)).collect::<Vec<_>>();
    let pairs: Vec<(usize, usize)> = removed
        .iter()
        .filter_map(|&from| match *heirs(from) {
            [to] if removed.iter().filter(|&&rival| fits(rival, to)).count() == 1 => {
                Some((from, to))
            }
            _ => None,
        })
        .collect();
    for (from, to) in pairs {
        changes[to].before = changes[from].before.take();
        changes[to].change = Change::Moved;
    }
    changes.retain(|each| each.before.is_some() || each.after.is_some());
}

pub(super) fn symbol((table, index): &Version) -> &Symbol {
    &table.symbols[*index]
}
