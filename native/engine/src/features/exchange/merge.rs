//! Decides, note by note, what an import adds, merges and skips.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{NoteId, NoteRecord, format};

use super::arrival::Arrival;
use super::committed::Committed;
use super::ledger::Ledger;
use super::legacy::OldNote;
use super::lines::Entry;
use super::location::Location;
use crate::Result;
use crate::api::{Action, FileProblem, Import, ImportOutcome, ImportSource, ImportedNote};
use crate::notes::store::{NoteStore, StoredNote, log};
use crate::project::Project;

const MAX_PROBLEMS: usize = 100;
const DIFFERS_IN_CASE: &str = "another id differs from it only in case";
const GONE_FROM_EXPORT: &str = "git has this export but not the note, so it counts as deleted";

/// Ids are keyed in lower case, since on some disks two spellings name one file.
pub(super) struct Merge<'w> {
    project: &'w Project,
    restores_deleted: bool,
    here: FxHashMap<String, &'w StoredNote>,
    private: Vec<&'w NoteRecord>,
    unreadable: FxHashSet<String>,
    /// Not read until a note differs.
    past: Option<(Committed<'w>, Ledger)>,
    /// By file: whether git carries it with the notes.
    travelling: FxHashMap<String, bool>,
    unchanged: FxHashSet<String>,
    arrivals: BTreeMap<String, Arrival>,
    old_notes: BTreeMap<String, OldNote>,
    skipped: BTreeMap<String, ImportedNote>,
    problems: Vec<FileProblem>,
    total_problems: u32,
}

pub(super) struct Plan {
    pub report: Import,
    pub arrivals: Vec<Arrival>,
    pub old_notes: Vec<OldNote>,
}

impl<'w> Merge<'w> {
    pub fn new(project: &'w Project, store: &'w NoteStore, restores_deleted: bool) -> Self {
        let unreadable = store.unreadable.iter().filter_map(|it| log::id_in(&it.file));
        Self {
            project,
            restores_deleted,
            here: store.notes.iter().map(|note| (key(&note.id), note)).collect(),
            private: store.notes.iter().filter(|it| it.is_private()).map(|it| &it.record).collect(),
            unreadable: unreadable.map(|id| key(&id)).collect(),
            past: None,
            travelling: FxHashMap::default(),
            unchanged: FxHashSet::default(),
            arrivals: BTreeMap::new(),
            old_notes: BTreeMap::new(),
            skipped: BTreeMap::new(),
            problems: Vec::new(),
            total_problems: 0,
        }
    }

    pub fn report_problem(&mut self, problem: FileProblem) {
        self.total_problems += 1;
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }

    pub fn offer(&mut self, entry: &Entry, file: &Location) -> Result<()> {
        let mut key = key(&entry.id);
        let here = self.here.get(&key).copied();
        // A merge of two exports leaves both versions of a note in the file.
        let earlier = self.arrivals.get(&key).cloned();
        let arrival = match (earlier, here) {
            (Some(earlier), _) if earlier.id != entry.id => {
                key = format!("{key} {}", entry.id);
                Err(DIFFERS_IN_CASE.into())
            }
            (Some(mut earlier), _) => earlier.take_in(entry, false).map(|()| earlier),
            (None, Some(note)) if !note.is_shared() => {
                Err("a note that is not shared has its id".into())
            }
            (None, Some(note)) if note.conflict.is_some() => {
                Err("the note here has a merge conflict".into())
            }
            (None, Some(note)) if format::write(&note.record) == format::write(&entry.record) => {
                self.unchanged.insert(key);
                return Ok(());
            }
            (None, Some(note)) if note.id != entry.id => Err(DIFFERS_IN_CASE.into()),
            (None, Some(note)) => {
                let came_with_note = self.came_with_note(entry, file)?;
                let (history, ledger) = self.past()?;
                let committed = history.committed(&note.id)?;
                let mut arrival = Arrival::at(&note.id, &note.record, committed, ledger);
                arrival.take_in(entry, came_with_note).map(|()| arrival)
            }
            (None, None) => match self.obstacle_to_adding(&entry.id, &entry.record)? {
                Some(obstacle) => Err(obstacle.into()),
                None if !self.restores_deleted && self.came_with_note(entry, file)? => Err(
                    format!("{GONE_FROM_EXPORT}. {}", self.project.word(Action::RestoreDeleted)),
                ),
                None => Ok(Arrival::of_new(entry, self.past()?.0.committed(&entry.id)?)),
            },
        };
        match arrival {
            Ok(arrival) => drop(self.arrivals.insert(key, arrival)),
            Err(why) => {
                self.skip(key, listing(&entry.id, &entry.record, ImportSource::Export), why)
            }
        }
        Ok(())
    }

    /// Once it has arrived, here or in an export, whatever became of it since is the later.
    pub fn offer_legacy(&mut self, note: OldNote) -> Result<()> {
        let key = key(&note.id);
        if self.here.contains_key(&key) {
            self.unchanged.insert(key);
        } else if !self.arrivals.contains_key(&key) && !self.skipped.contains_key(&key) {
            if let Some(why) = self.obstacle_to_adding(&note.id, &note.record)? {
                self.skip(key, listing(&note.id, &note.record, ImportSource::Legacy), why.into());
            } else {
                self.old_notes.entry(key).or_insert(note);
            }
        }
        Ok(())
    }

    pub fn finish(self, files: Vec<String>) -> Plan {
        let mut listed = self.skipped;
        listed.extend(self.arrivals.iter().map(|(key, arrival)| (key.clone(), arrival.listing())));
        for (key, note) in &self.old_notes {
            let added = listing(&note.id, &note.record, ImportSource::Legacy);
            listed.insert(key.clone(), ImportedNote { remarks: note.remarks.clone(), ..added });
        }
        let unchanged = self.unchanged.iter().filter(|id| !listed.contains_key(*id)).count();
        let notes: Vec<ImportedNote> = listed.into_values().collect();
        let count = |outcome| notes.iter().filter(|note| note.outcome == outcome).count() as u32;
        let report = Import {
            files,
            added: count(ImportOutcome::Added),
            replaced: count(ImportOutcome::Replaced),
            conflicted: count(ImportOutcome::Conflicted),
            unchanged: unchanged as u32,
            skipped: count(ImportOutcome::Skipped),
            notes,
            problems: self.problems,
            total_problems: self.total_problems,
        };
        let arrivals = self.arrivals.into_values().collect();
        Plan { report, arrivals, old_notes: self.old_notes.into_values().collect() }
    }

    fn skip(&mut self, key: String, listed: ImportedNote, why: String) {
        let skipped =
            ImportedNote { outcome: ImportOutcome::Skipped, remarks: vec![why], ..listed };
        self.skipped.entry(key).or_insert(skipped);
    }

    fn obstacle_to_adding(
        &mut self,
        id: &NoteId,
        record: &NoteRecord,
    ) -> Result<Option<&'static str>> {
        if self.unreadable.contains(&key(id)) {
            return Ok(Some("the note here cannot be read"));
        }
        if self.private.iter().any(|private| is_same_note(private, record)) {
            return Ok(Some("it was made private here"));
        }
        let was_deleted = !self.restores_deleted && self.past()?.0.shows_deletion(id)?;
        Ok(was_deleted.then_some("git shows that it was deleted"))
    }

    fn came_with_note(&mut self, entry: &Entry, file: &Location) -> Result<bool> {
        let known = self.travelling.get(&file.shown).copied();
        let (history, _) = self.past()?;
        if !history.may_be_origin(entry.origin.as_deref()) {
            return Ok(false);
        }
        let travels = known.unwrap_or_else(|| history.travels_with_notes(file));
        self.travelling.insert(file.shown.clone(), travels);
        Ok(travels)
    }

    fn past(&mut self) -> Result<&mut (Committed<'w>, Ledger)> {
        let past = match self.past.take() {
            Some(past) => past,
            None => (Committed::read(self.project)?, Ledger::read(self.project)),
        };
        Ok(self.past.insert(past))
    }
}

/// A note gets a new id when it is made private, and may have been reworded since.
fn is_same_note(private: &NoteRecord, other: &NoteRecord) -> bool {
    let is_reworded = private.edited != other.edited
        && !private.anchors.is_empty()
        && private.anchors == other.anchors;
    (&private.created, &private.author) == (&other.created, &other.author)
        && (private.text == other.text || is_reworded)
}

fn key(id: &NoteId) -> String {
    id.as_str().to_ascii_lowercase()
}

fn listing(id: &NoteId, record: &NoteRecord, source: ImportSource) -> ImportedNote {
    ImportedNote {
        id: id.to_string(),
        source,
        outcome: ImportOutcome::Added,
        text: record.text.clone(),
        replaced_text: None,
        remarks: Vec::new(),
    }
}
