//! Which symbols differ between a commit and the working tree, formatting aside.

mod earlier;
mod versions;

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::wiring::paths;

pub use self::earlier::EarlierVersions;
use self::versions::{ChangedFile, Versions};
use crate::Result;
use crate::api::{Change, FileProblem};
use crate::git::FileChange;
use crate::project::shadow_folder::SHADOW;
use crate::view::symbols::SymbolVersion;
use crate::view::{Source, Table, View};

/// A symbol of this weight has enough code that an identical one elsewhere is the same, moved.
const MIN_MOVED_WEIGHT: u32 = 20;

#[derive(Clone)]
pub struct SymbolChange {
    pub change: Change,
    pub before: Option<SymbolVersion>,
    pub after: Option<SymbolVersion>,
}

#[derive(Default)]
pub struct Differences {
    pub symbols: Vec<SymbolChange>,
    pub other_files: Vec<RepoPath>,
    pub uncompared: Vec<FileProblem>,
    /// The changed source files as they were.
    pub old_files: Vec<(Arc<Table>, Facts)>,
}

/// What the working tree is compared with.
pub struct Baseline {
    /// None before the first commit.
    pub commit: Option<String>,
    /// How the working tree differs from that.
    pub changes: Vec<FileChange>,
    pub at_hand: EarlierVersions,
}

pub fn differences_since(view: &View, baseline: &Baseline) -> Result<Differences> {
    let mut found = Differences::default();
    let mut blobs = view.project.git.blobs()?;
    let mut sources = Vec::new();
    for change in &baseline.changes {
        let path = change.path.clone();
        if path.as_str().split('/').any(|part| part == SHADOW)
            || view.project.config.exclude.cover(path.as_str())
        {
            continue;
        }
        let Some(language) = view.language(&path) else {
            found.other_files.push(path);
            continue;
        };
        let now = match view.source(&path)? {
            Source::Parsed(table) => Some(table),
            Source::Missing => None,
            Source::Unavailable(_) if view.is_generated(&path) => {
                found.other_files.push(path);
                continue;
            }
            Source::Unavailable(skip) => {
                found.uncompared.push(skip.problem(path.as_str()));
                continue;
            }
        };
        let is_broken = now.as_ref().is_some_and(|table| table.error_line.is_some());
        let broken_text = is_broken.then(|| view.text(&path).ok()).flatten();
        let before = change.before.as_ref().map(|blob| blobs.read(blob)).transpose();
        let before = before.map_err(|error| error.in_context(&path))?.flatten();
        sources.push(ChangedFile { path, language, before, now, broken_text });
    }
    let (comparable, uncompared) = versions::read(view, sources, &baseline.at_hand)?;
    found.uncompared.extend(uncompared);
    found.uncompared.sort_by(|left, right| left.file.cmp(&right.file));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for Versions { old, now } in comparable {
        let [mut before, mut after] =
            found.record_edits(old.as_ref().map(|(table, _)| table), now.as_ref());
        removed.append(&mut before);
        added.append(&mut after);
        found.old_files.extend(old);
    }
    found.record_moves(&mut removed, &mut added);
    found.symbols.extend(removed.into_iter().map(|then| SymbolChange {
        change: Change::Removed,
        before: Some(then),
        after: None,
    }));
    found.symbols.extend(added.into_iter().map(|now| SymbolChange {
        change: Change::Added,
        before: None,
        after: Some(now),
    }));
    found.symbols.retain(|each| {
        each.latest().is_some_and(|version| !is_only_a_container(version, each.change))
    });
    Ok(found)
}

impl SymbolChange {
    pub fn latest(&self) -> Option<&SymbolVersion> {
        self.after.as_ref().or(self.before.as_ref())
    }
}

impl Differences {
    /// The changed files of which it is not known which part changed.
    pub fn whole_files(&self) -> FxHashSet<RepoPath> {
        let uncompared = self.uncompared.iter().filter_map(|each| RepoPath::new(&each.file));
        self.other_files.iter().cloned().chain(uncompared).collect()
    }

    fn record(&mut self, change: Change, pairs: Vec<(SymbolVersion, SymbolVersion)>) {
        self.symbols.extend(pairs.into_iter().map(|(then, now)| SymbolChange {
            change,
            before: Some(then),
            after: Some(now),
        }));
    }

    /// Records the modified symbols of one file. Returns those that only its earlier version has,
    /// and those that only its later one has.
    pub fn record_edits(
        &mut self,
        before: Option<&Arc<Table>>,
        after: Option<&Arc<Table>>,
    ) -> [Vec<SymbolVersion>; 2] {
        let (mut before, mut after) = (all_in(before), all_in(after));
        let name =
            |each: &SymbolVersion| (each.symbol().name.kind, each.symbol().name.qualified.clone());
        let same = pair_off(&mut before, &mut after, Twins::InOrder, |each| {
            Some((name(each), each.symbol().fingerprint))
        });
        self.record(Change::Modified, reordered_routes(same));
        let mut modified =
            pair_off(&mut before, &mut after, Twins::InOrder, |each| Some(name(each)));
        // A handler that is written in place is its route's, not that of the code around it.
        modified.retain(|(then, now)| {
            let rest = now.symbol().apart_from_routes;
            rest.is_none() || rest != then.symbol().apart_from_routes
        });
        self.record(Change::Modified, modified);
        [before, after]
    }

    /// The same code in another place, by ever less evidence: in a file of the same name, under the
    /// same name, or just by being enough code.
    fn record_moves(&mut self, removed: &mut Vec<SymbolVersion>, added: &mut Vec<SymbolVersion>) {
        let code = |each: &SymbolVersion| each.symbol().fingerprint;
        let same_file_name = |each: &SymbolVersion| {
            Some((code(each), each.symbol().name.clone(), each.table.path.split().1.to_owned()))
        };
        self.record(Change::Moved, pair_off(removed, added, Twins::InOrder, same_file_name));
        self.record(
            Change::Moved,
            pair_off(removed, added, Twins::Never, |each| {
                Some((code(each), each.symbol().name.simple().to_owned()))
            }),
        );
        self.record(
            Change::Moved,
            pair_off(removed, added, Twins::Never, |each| {
                (each.symbol().sketch.weight() >= MIN_MOVED_WEIGHT).then(|| code(each))
            }),
        );
    }
}

/// The first route that fits a request serves it, so two that can fit the same must keep their order.
fn reordered_routes(
    mut same: Vec<(SymbolVersion, SymbolVersion)>,
) -> Vec<(SymbolVersion, SymbolVersion)> {
    same.retain(|(_, now)| now.symbol().name.kind == SymbolKind::Route);
    same.sort_by_key(|(_, now)| now.index);
    if same.is_sorted_by_key(|(then, _)| then.index) {
        return Vec::new();
    }
    let has_passed = |(then, now): &&(SymbolVersion, SymbolVersion)| {
        same.iter().any(|(other_then, other)| {
            (then.index < other_then.index) != (now.index < other.index)
                && paths::may_overlap(&now.symbol().name.qualified, &other.symbol().name.qualified)
        })
    };
    same.iter().filter(has_passed).cloned().collect()
}

/// What to do where several on one side have the same key.
#[derive(PartialEq)]
enum Twins {
    InOrder,
    Never,
}

/// Takes those with equal keys out of both lists.
fn pair_off<K: Eq + Hash>(
    before: &mut Vec<SymbolVersion>,
    after: &mut Vec<SymbolVersion>,
    twins: Twins,
    key: impl Fn(&SymbolVersion) -> Option<K>,
) -> Vec<(SymbolVersion, SymbolVersion)> {
    let mut groups: FxHashMap<K, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, list) in [&*before, &*after].into_iter().enumerate() {
        for (at, key) in list.iter().enumerate().filter_map(|(at, each)| Some((at, key(each)?))) {
            groups.entry(key).or_default()[side].push(at);
        }
    }
    let [mut old, mut new] =
        [&mut *before, &mut *after].map(|list| list.drain(..).map(Some).collect::<Vec<_>>());
    let usable = groups
        .into_values()
        .filter(|[then, now]| twins == Twins::InOrder || then.len() == 1 && now.len() == 1);
    let pairs = usable
        .flat_map(|[then, now]| then.into_iter().zip(now))
        .filter_map(|(then, now)| old[then].take().zip(new[now].take()))
        .collect();
    before.extend(old.into_iter().flatten());
    after.extend(new.into_iter().flatten());
    pairs
}

fn all_in(table: Option<&Arc<Table>>) -> Vec<SymbolVersion> {
    table
        .iter()
        .flat_map(|table| {
            (0..table.symbols.len()).map(|index| SymbolVersion { table: Arc::clone(table), index })
        })
        .collect()
}

/// A file that comes or goes is only its symbols, and a suite is only its tests.
fn is_only_a_container(version: &SymbolVersion, change: Change) -> bool {
    let mut inside = version.table.symbols[version.index + 1..]
        .iter()
        .take_while(|each| each.parent as usize >= version.index);
    match version.symbol().name.kind {
        SymbolKind::Module => change != Change::Modified && inside.next().is_some(),
        SymbolKind::Test => inside.any(|each| each.name.kind == SymbolKind::Test),
        _ => false,
    }
}
