//! Decides, note by note, what an import adds, replaces and skips.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{NoteId, NoteRecord, format};

use super::legacy::OldNote;
use super::lines::Entry;
use super::note_log;
use super::recency::{self, History};
use crate::api::{FileProblem, Import, ImportOutcome, ImportSource, ImportedNote};
use crate::note_store::StoredNote;
use crate::revision;
use crate::{Result, Workspace};

const MAX_PROBLEMS: usize = 100;
const DIFFERS_IN_CASE: &str = "another id differs from it only in case";

/// Ids are keyed in lower case, since on some disks two spellings name one file.
pub(super) struct Merge<'w> {
    workspace: &'w Workspace,
    restores_deleted: bool,
    here: FxHashMap<String, &'w StoredNote>,
    unreadable: FxHashSet<String>,
    /// Not read until a note differs.
    history: Option<History>,
    unchanged: FxHashSet<String>,
    /// Without an arrival, the note is skipped.
    decisions: BTreeMap<String, (ImportedNote, Option<Arrival>)>,
    problems: Vec<FileProblem>,
    total_problems: u32,
}

pub(super) struct Plan {
    pub report: Import,
    pub arrivals: Vec<Arrival>,
}

pub(super) enum Arrival {
    Exported(Entry),
    Legacy(OldNote),
}

impl<'w> Merge<'w> {
    pub fn new(workspace: &'w Workspace, restores_deleted: bool) -> Self {
        let store = &workspace.notes;
        let unreadable = store.unreadable.iter().filter_map(|it| note_log::id_in(&it.file));
        Self {
            workspace,
            restores_deleted,
            here: store.notes.iter().map(|note| (key(&note.id), note)).collect(),
            unreadable: unreadable.map(|id| key(&id)).collect(),
            history: None,
            unchanged: FxHashSet::default(),
            decisions: BTreeMap::new(),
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

    pub fn offer(&mut self, mut entry: Entry) -> Result<()> {
        let (key, workspace) = (key(&entry.id), self.workspace);
        entry.times = entry.times.without_future(&entry.record);
        let offered = (&entry.record, entry.times);
        let mut listed = listing(&entry.id, &entry.record, ImportSource::Export);
        if let Some((_, Some(Arrival::Exported(rival)))) = self.decisions.get(&key) {
            if rival.id != entry.id {
                let key = format!("{key} {}", entry.id);
                self.decide(key, listed, Some(DIFFERS_IN_CASE), Arrival::Exported(entry));
                return Ok(());
            }
            // A merge of two exports leaves both versions of a note in the file.
            if recency::compare(offered, (&rival.record, rival.times)).is_le() {
                return Ok(());
            }
        }
        let obstacle = match self.here.get(&key).copied() {
            None => self.obstacle_to_adding(&entry.id)?,
            Some(note) if !note.is_shared() => Some("a note that is not shared has its id"),
            Some(note) if note.conflict.is_some() => Some("the note here has a merge conflict"),
            Some(note) if format::write(&note.record) == format::write(&entry.record) => {
                self.unchanged.insert(key);
                return Ok(());
            }
            Some(note) if note.id != entry.id => Some(DIFFERS_IN_CASE),
            Some(note) => {
                let own = (&note.record, self.history()?.own_times(workspace, note));
                let mut order = recency::compare(offered, own);
                // A later confirmation or title must not undo an edit that it never saw.
                if order.is_gt() && note.record.edited > entry.record.edited {
                    let (kept, merged) = (&note.record, &mut entry.record);
                    (merged.text, merged.edited) = (kept.text.clone(), kept.edited);
                    merged.edited_by.clone_from(&kept.edited_by);
                    listed.text.clone_from(&kept.text);
                    order = if merged == kept { order.reverse() } else { order };
                }
                if order.is_gt() {
                    listed.outcome = ImportOutcome::Replaced;
                    listed.remarks = revision::details(&note.record, &entry.record);
                    listed.replaced_text =
                        Some(note.record.text.clone()).filter(|text| *text != listed.text);
                }
                let tie = order.is_eq().then_some("the note here changed at the same time");
                tie.or(order.is_lt().then_some("the note here changed later"))
            }
        };
        self.decide(key, listed, obstacle, Arrival::Exported(entry));
        Ok(())
    }

    /// Once it has arrived, here or in an export, whatever became of it since is the later.
    pub fn offer_legacy(&mut self, note: OldNote) -> Result<()> {
        let key = key(&note.id);
        if self.here.contains_key(&key) {
            self.unchanged.insert(key);
        } else if !self.decisions.contains_key(&key) {
            let obstacle = self.obstacle_to_adding(&note.id)?;
            let listed = listing(&note.id, &note.record, ImportSource::Legacy);
            let listed = ImportedNote { remarks: note.remarks.clone(), ..listed };
            self.decide(key, listed, obstacle, Arrival::Legacy(note));
        }
        Ok(())
    }

    pub fn finish(self, files: Vec<String>) -> Plan {
        let unchanged =
            self.unchanged.iter().filter(|id| !self.decisions.contains_key(*id)).count();
        let (notes, arrivals): (Vec<ImportedNote>, Vec<_>) = self.decisions.into_values().unzip();
        let count = |outcome| notes.iter().filter(|note| note.outcome == outcome).count() as u32;
        let report = Import {
            files,
            added: count(ImportOutcome::Added),
            replaced: count(ImportOutcome::Replaced),
            unchanged: unchanged as u32,
            skipped: count(ImportOutcome::Skipped),
            notes,
            problems: self.problems,
            total_problems: self.total_problems,
        };
        Plan { report, arrivals: arrivals.into_iter().flatten().collect() }
    }

    fn decide(
        &mut self,
        key: String,
        listed: ImportedNote,
        obstacle: Option<&str>,
        arrival: Arrival,
    ) {
        let Some(obstacle) = obstacle else {
            self.decisions.insert(key, (listed, Some(arrival)));
            return;
        };
        let remarks = vec![obstacle.to_owned()];
        let skipped = ImportedNote { outcome: ImportOutcome::Skipped, remarks, ..listed };
        self.decisions.entry(key).or_insert((skipped, None));
    }

    fn obstacle_to_adding(&mut self, id: &NoteId) -> Result<Option<&'static str>> {
        if self.unreadable.contains(&key(id)) {
            return Ok(Some("the note here cannot be read"));
        }
        let was_deleted = !self.restores_deleted && self.history()?.has_known(id);
        Ok(was_deleted.then_some("git shows that it was deleted"))
    }

    fn history(&mut self) -> Result<&mut History> {
        let history = self.history.take().map_or_else(|| History::read(self.workspace), Ok)?;
        Ok(self.history.insert(history))
    }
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
