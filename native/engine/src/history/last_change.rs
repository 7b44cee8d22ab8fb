//! When a symbol's code last changed, by git history. Formatting does not count.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_languages::Language;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::Watch;
use shadowgraph_syntax::text::SourceText;

use crate::api::LastChange;
use crate::base::{source, time};
use crate::git::{Blobs, Commit, Git, PATHS_PER_CALL};
use crate::view::symbols::graph_symbol;
use crate::view::{Table, View};
use crate::{Error, Result};

/// How far a list of symbols looks back, so that a long history costs no more than a short one.
pub const RECENT: Horizon = Horizon { commits: 1000, versions: 30 };
/// How far one symbol does.
pub const DISTANT: Horizon = Horizon { commits: 100_000, versions: 2000 };

const MAX_RENAMES: usize = 3;

#[derive(Clone, Copy)]
pub struct Horizon {
    /// Of the mainline.
    commits: usize,
    /// Of one file.
    versions: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Age {
    /// With no commit, the change is in the working tree. With no old text, the symbol was new.
    Changed { commit: Option<Commit>, before: Option<String> },
    /// It has not changed since this commit, which is as far as history was read.
    OlderThan(Commit),
}

/// The symbols of one file whose age is wanted.
struct Subject<'s> {
    table: Arc<Table>,
    language: &'s Language,
    text: SourceText,
    ages: Vec<(usize, Option<Age>)>,
    at_head: Option<Table>,
}

struct Mainline<'h> {
    git: &'h Git,
    horizon: Horizon,
    /// The oldest commit that is looked at, if history goes on beyond it.
    edge: Option<Commit>,
    is_shallow: bool,
}

/// None for a target that is not a symbol, and for all without git.
pub fn last_changes(view: &View, targets: &[&str], horizon: Horizon) -> Result<Vec<Option<Age>>> {
    if view.project.git.require("history").is_err() {
        return Ok(vec![None; targets.len()]);
    }
    let ids: Vec<_> = targets.iter().map(|target| graph_symbol(view, target).ok()).collect();
    Ok(trace_ages(view, &ids, horizon)?.0)
}

/// Git must be at hand. Also returns those files as `HEAD` has them that had to be parsed.
pub fn trace_ages(
    view: &View,
    ids: &[Option<SymbolId>],
    horizon: Horizon,
) -> Result<(Vec<Option<Age>>, Vec<Table>)> {
    let mut subjects = FxHashMap::default();
    for id in ids.iter().flatten() {
        let table = view.table_of(*id)?;
        if let (false, Some(language)) =
            (subjects.contains_key(&id.file()), view.language(&table.path))
            && let Ok(text) = view.saved().text(&table.path)
        {
            subjects.insert(
                id.file(),
                Subject { table, language, text, ages: Vec::new(), at_head: None },
            );
        }
        subjects.entry(id.file()).and_modify(|subject| subject.ages.push((id.index(), None)));
    }
    let mut open: Vec<&mut Subject> = subjects.values_mut().collect();
    with_blobs(&view.project.git, &mut open, |subject, blobs| {
        match blobs.read(&format!("HEAD:./{}", subject.table.path)) {
            Ok(committed) => subject.compare(committed, None),
            // With nothing to compare them with, its symbols have no known age.
            Err(_) => {
                subject.ages.clear();
                Ok(())
            }
        }
    })?;
    open.retain(|subject| subject.is_open());
    if !open.is_empty() {
        let edge = view.project.git.commit(&format!("HEAD~{}", horizon.commits));
        let mainline = Mainline {
            git: &view.project.git,
            horizon,
            edge,
            is_shallow: view.project.git.is_shallow(),
        };
        for group in open.chunks_mut(PATHS_PER_CALL) {
            let paths: Vec<_> = group.iter().map(|subject| &subject.table.path).collect();
            let log = mainline.log("HEAD", &paths);
            with_blobs(mainline.git, group, |subject, blobs| mainline.trace(subject, &log, blobs))?;
        }
    }
    let age = |id: SymbolId| {
        subjects.get(&id.file())?.ages.iter().find(|(index, _)| *index == id.index())?.1.clone()
    };
    let ages = ids.iter().map(|&id| age(id?)).collect();
    Ok((ages, subjects.into_values().filter_map(|subject| subject.at_head).collect()))
}

/// Works on all cores, each with a reader of its own.
fn with_blobs(
    git: &Git,
    subjects: &mut [&mut Subject],
    work: impl Fn(&mut Subject, &mut Blobs) -> Result<()> + Sync,
) -> Result<()> {
    let share = subjects.len().div_ceil(rayon::current_num_threads()).max(1);
    subjects.par_chunks_mut(share).try_for_each(|share| {
        let mut blobs = git.blobs()?;
        share.iter_mut().try_for_each(|subject| work(subject, &mut blobs))
    })
}

impl Mainline<'_> {
    /// Empty before the first commit.
    fn log(&self, newest: &str, paths: &[&RepoPath]) -> Vec<Commit> {
        let range = self
            .edge
            .as_ref()
            .map_or_else(|| newest.to_owned(), |edge| format!("{}..{newest}", edge.id));
        self.git.log(&range, paths, self.horizon.commits, true).unwrap_or_default()
    }

    /// Goes back through the file's versions until each symbol differs.
    fn trace(&self, subject: &mut Subject, log: &[Commit], blobs: &mut Blobs) -> Result<()> {
        let mut path = subject.table.path.clone();
        let mut log = std::borrow::Cow::Borrowed(log);
        let (mut next, mut versions, mut renames) = (0, 0, 0);
        while let Some(commit) = log.get(next).filter(|_| subject.is_open()) {
            next += 1;
            let Some(change) = commit.changes.iter().find(|change| change.path == path) else {
                continue;
            };
            if versions == self.horizon.versions || commit.parent.is_none() && self.is_shallow {
                subject.settle(|| Age::OlderThan(commit.clone()));
                break;
            }
            versions += 1;
            let mut earlier = || {
                let may_be_renamed = change.before.is_none() && renames < MAX_RENAMES;
                let rename = if may_be_renamed { self.git.rename_to(commit, &path)? } else { None };
                let blob = rename.as_ref().unwrap_or(change).before.as_ref();
                Ok::<_, Error>((blob.map(|blob| blobs.read(blob)).transpose()?.flatten(), rename))
            };
            // History ends where this clone lacks what came before.
            let Ok((older, rename)) = earlier() else {
                subject.settle(|| Age::OlderThan(commit.clone()));
                break;
            };
            subject.compare(older, Some(commit))?;
            if let Some((rename, parent)) =
                rename.zip(commit.parent.clone()).filter(|_| subject.is_open())
            {
                path = rename.old_path;
                (log, next, renames) = (self.log(&parent, &[&path]).into(), 0, renames + 1);
            }
        }
        self.edge.iter().for_each(|edge| subject.settle(|| Age::OlderThan(edge.clone())));
        Ok(())
    }
}

impl Subject<'_> {
    fn is_open(&self) -> bool {
        self.ages.iter().any(|(_, age)| age.is_none())
    }

    fn settle(&mut self, age: impl Fn() -> Age) {
        for (_, known) in &mut self.ages {
            known.get_or_insert_with(&age);
        }
    }

    /// Dates the symbols that were different in `older`, the version before `commit`.
    fn compare(&mut self, older: Option<Vec<u8>>, commit: Option<&Commit>) -> Result<()> {
        let older = older.and_then(|bytes| source::decode(&bytes, Some(self.language)).ok());
        let mut parsed = None;
        for (index, age) in self.ages.iter_mut().filter(|(_, age)| age.is_none()) {
            let symbol = &self.table.symbols[*index];
            // Finding its text again saves parsing most versions.
            if *index != TOP_LEVEL
                && older.as_ref().is_some_and(|older| stands_in(symbol, &self.text, older))
            {
                continue;
            }
            if let (None, Some(older)) = (&parsed, &older) {
                parsed = Some(
                    Table::parse(self.language, &self.table.path, older)?
                        .ok()
                        .map(|it| it.beside(Some(&self.table))),
                );
            }
            let then = parsed.as_ref().and_then(Option::as_ref).zip(older.as_ref());
            let earlier = then.map_or(&[][..], |(table, _)| &table.symbols);
            let watch = if *index == TOP_LEVEL { Watch::Default } else { Watch::All };
            let is_namesake = |other: &shadowgraph_syntax::Symbol| {
                other.name.kind == symbol.name.kind
                    && (*index == TOP_LEVEL || other.name.qualified == symbol.name.qualified)
            };
            if earlier
                .iter()
                .any(|other| is_namesake(other) && other.watched(watch) == symbol.watched(watch))
            {
                continue;
            }
            let was = earlier.iter().position(|other| other.name == symbol.name).or_else(|| {
                earlier.iter().position(|other| {
                    is_namesake(other) || other.watched(watch) == symbol.watched(watch)
                })
            });
            *age = Some(Age::Changed {
                commit: commit.cloned(),
                before: was.zip(then).map(|(was, (table, text))| table.excerpt(was, text)),
            });
        }
        if commit.is_none() {
            self.at_head = parsed.flatten();
        }
        Ok(())
    }
}

/// Whether `older` has the symbol's very lines, after the same line and with nothing indented under
/// them: those could have been a decorator or a last statement.
pub fn stands_in(
    symbol: &shadowgraph_syntax::Symbol,
    text: &SourceText,
    older: &SourceText,
) -> bool {
    let lines = text.lines(symbol.start.line.saturating_sub(1).max(1), symbol.end.line);
    let older = older.as_str();
    let rest = match symbol.start.line {
        1 => older.strip_prefix(&lines),
        _ => older.split_once(&format!("\n{lines}")).map(|(_, rest)| rest),
    };
    let is_beside =
        |line: &str| ((line.len() - line.trim_start().len()) as u32) < symbol.start.column;
    rest.is_some_and(|rest| rest.lines().find(|line| !line.trim().is_empty()).is_none_or(is_beside))
}

impl Age {
    pub fn describe(&self) -> LastChange {
        let (commit, label) = match self {
            Self::Changed { commit: None, .. } => (None, "uncommitted".to_owned()),
            Self::Changed { commit: Some(commit), .. } => (
                Some(commit),
                time::age(commit.time)
                    .map_or_else(|| "changed just now".into(), |age| format!("changed {age} ago")),
            ),
            Self::OlderThan(commit) => (
                Some(commit),
                time::age(commit.time).map_or_else(
                    || format!("unchanged since {}", commit.short_id()),
                    |age| format!("unchanged for over {age}"),
                ),
            ),
        };
        let by = commit.filter(|_| matches!(self, Self::Changed { .. }));
        LastChange {
            commit: commit.map(|commit| commit.id.clone()),
            time: commit.map(|commit| commit.time.to_string()),
            author: by.map(|commit| commit.author.clone()),
            subject: by.map(|commit| commit.subject.clone()),
            label,
        }
    }
}
