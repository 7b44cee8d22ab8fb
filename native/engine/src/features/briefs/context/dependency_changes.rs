//! Which dependencies changed after a note was confirmed.
//!
//! A note records nothing of them, so this is inferred. Times alone would mislead: a note is mostly
//! committed together with edits that came before it.

use std::cmp::Reverse;

use jiff::{SignedDuration, Timestamp};
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Reached, SymbolId};
use shadowgraph_notes::RepoPath;

use super::commits::no_history;
use crate::Result;
use crate::api::{ChangedDependency, Confidence};
use crate::base::source;
use crate::base::time::last_written;
use crate::history::last_change::{Age, RECENT, last_changes};
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::store::StoredNote;
use crate::view::View;
use crate::view::target::Target;

/// Each one costs a walk through its file's history.
const MAX_DEPENDENCIES: usize = 100;
const MAX_NOTE_VERSIONS: usize = 50;
/// A confirmation's time is rounded down to the second, and its file is written a moment later.
const WRITING_TIME: SignedDuration = SignedDuration::from_secs(2);

pub struct DependencyChanges<'v, 'w> {
    view: &'v View<'w>,
    target: &'v Target,
    dependencies: &'v [Reached],
    ages: FxHashMap<SymbolId, Option<Age>>,
    /// Why an answer was missing or partial.
    pub gap: Option<String>,
}

/// When a note was confirmed.
struct Moment {
    time: Timestamp,
    /// The mainline commit that brought the confirmation, and those after it.
    commits: Option<(String, FxHashSet<String>)>,
}

impl<'v, 'w> DependencyChanges<'v, 'w> {
    pub fn new(view: &'v View<'w>, target: &'v Target, dependencies: &'v [Reached]) -> Self {
        Self { view, target, dependencies, ages: FxHashMap::default(), gap: None }
    }

    /// For a note on the target. None if it cannot be known.
    pub fn since(&mut self, placed: &PlacedNote) -> Result<Option<Vec<ChangedDependency>>> {
        let (view, place) = (self.view, self.target.place());
        let anchor = placed.anchors.iter().position(|anchor| anchor.place == place);
        let Some(anchor) = anchor.filter(|_| !matches!(self.target, Target::Folder(_))) else {
            return Ok(None);
        };
        let Some(confirmed) = confirmed_at(placed.note, anchor) else {
            return Ok(self.unknown(format!("Note {} has never been confirmed.", placed.note.id)));
        };
        let just_after = |&written: &Timestamp| {
            written > confirmed && written.duration_since(confirmed) < WRITING_TIME
        };
        let written =
            last_written(&view.project.shadow.checked(&placed.note.path())?).filter(just_after);
        let written = written.unwrap_or(confirmed);
        let mut suspects = Vec::from_iter(self.dependencies.iter().map(|each| each.symbol));
        suspects.retain(|&id| self.is_written_since(id, written));
        if suspects.is_empty() {
            return Ok(Some(Vec::new()));
        }
        if let Err(error) = view.project.git.require("history") {
            return Ok(self.unknown(no_history(&error)));
        }
        if suspects.len() > MAX_DEPENDENCIES {
            suspects.truncate(MAX_DEPENDENCIES);
            self.gap = Some(format!("Only {MAX_DEPENDENCIES} of its dependencies were looked at."));
        }
        self.date(&suspects)?;
        let moment =
            Moment { time: confirmed, commits: self.commits_from(placed.note, anchor, confirmed)? };
        self.changed_after(&moment, &suspects)
    }

    fn changed_after(
        &mut self,
        moment: &Moment,
        suspects: &[SymbolId],
    ) -> Result<Option<Vec<ChangedDependency>>> {
        let (mut changed, mut is_complete) = (Vec::new(), true);
        for id in suspects {
            match self.ages.get(id).and_then(Option::as_ref) {
                Some(Age::OlderThan(edge)) => {
                    is_complete &= edge.time.as_second() < moment.time.as_second()
                }
                Some(age) => changed.extend(moment.precedes(age).map(|sure| (*id, age, sure))),
                None => is_complete = false,
            }
        }
        changed.sort_by_key(|(_, age, _)| match age {
            Age::Changed { commit: Some(commit), .. } => Reverse(commit.time),
            _ => Reverse(Timestamp::MAX),
        });
        let described = changed.into_iter().map(|(id, age, confidence)| {
            Ok(ChangedDependency { target: self.name(id)?, changed: age.describe(), confidence })
        });
        let changed = described.collect::<Result<Vec<_>>>()?;
        if !is_complete {
            let too_old = "History was not read as far back as the last confirmation.";
            self.gap = Some(self.view.project.git.lack_of_history().unwrap_or(too_old).to_owned());
        }
        Ok((is_complete || !changed.is_empty()).then_some(changed))
    }

    /// A file that was last written before then cannot have changed, whatever history says.
    fn is_written_since(&self, symbol: SymbolId, time: Timestamp) -> bool {
        let file = self
            .view
            .files
            .path(symbol.file())
            .map(|path| self.view.project.root.join(path.as_str()));
        file.and_then(|file| last_written(&file)).is_none_or(|written| written >= time)
    }

    fn date(&mut self, symbols: &[SymbolId]) -> Result<()> {
        let new: Vec<SymbolId> =
            symbols.iter().copied().filter(|id| !self.ages.contains_key(id)).collect();
        if !new.is_empty() {
            let names = new.iter().map(|&id| self.name(id)).collect::<Result<Vec<_>>>()?;
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            self.ages.extend(new.into_iter().zip(last_changes(self.view, &names, RECENT)?));
        }
        Ok(())
    }

    /// None while the confirmation is not committed, or this clone cannot tell when it was.
    fn commits_from(
        &self,
        note: &StoredNote,
        anchor: usize,
        confirmed: Timestamp,
    ) -> Result<Option<(String, FxHashSet<String>)>> {
        let git = &self.view.project.git;
        let Some(path) = RepoPath::new(&note.path()) else { return Ok(None) };
        let log = git.log("HEAD", &[&path], MAX_NOTE_VERSIONS, true).unwrap_or_default();
        let confirmed_in = |bytes: Vec<u8>| {
            let text = source::decode(&bytes, None).ok()?;
            confirmed_at(&StoredNote::parse(note.id.clone(), note.part, &text).ok()?, anchor)
        };
        let (mut blobs, mut first) = (git.blobs()?, None);
        for commit in log {
            let Some(blob) = commit.changes.first().and_then(|it| it.after.as_ref()) else { break };
            let Ok(bytes) = blobs.read(blob) else { return Ok(None) };
            if bytes.and_then(confirmed_in) != Some(confirmed) {
                break;
            }
            first = Some(commit);
        }
        let Some(first) = first else { return Ok(None) };
        let later = git.mainline_after(&first.id)?;
        Ok(Some((first.id, later.into_iter().collect())))
    }

    fn name(&self, id: SymbolId) -> Result<String> {
        Ok(self.view.table_of(id)?.place(id.index()).to_string())
    }

    fn unknown<T>(&mut self, reason: String) -> Option<T> {
        self.gap = Some(reason);
        None
    }
}

impl Moment {
    /// Whether it came before the change, and how sure that is.
    fn precedes(&self, age: &Age) -> Option<Confidence> {
        let Age::Changed { commit, before } = age else { return None };
        let is_unordered = match (commit, &self.commits) {
            (None, Some(_)) => return Some(Confidence::Exact),
            (Some(commit), Some((_, later))) if later.contains(&commit.id) => {
                return Some(Confidence::Exact);
            }
            (Some(commit), Some((own, _))) if commit.id == *own => true,
            (Some(commit), _) => commit.time > self.time,
            (None, None) => true,
        };
        // Code that is as new as the note was most probably written with it.
        (is_unordered && before.is_some()).then_some(Confidence::Likely)
    }
}

/// An anchor that watches no code has no confirmation, and dates from its note.
fn confirmed_at(note: &StoredNote, anchor: usize) -> Option<Timestamp> {
    let confirmed = note.record.anchors.get(anchor)?.confirmed.as_ref();
    confirmed.and_then(|confirmed| confirmed.at).or(note.record.created)
}
