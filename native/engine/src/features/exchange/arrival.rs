//! What the versions of one note in an export make of the note here.

use shadowgraph_notes::{NoteId, NoteRecord, format};

use super::ledger::{Dispute, Exchanged, Ledger, Purpose, changed_parts};
use super::lineage::{Lineage, Version, VersionId};
use super::lines::{Entry, MAX_CONTENT_BYTES};
use crate::api::{ImportOutcome, ImportSource, ImportedNote};
use crate::notes::comparing;

#[derive(Clone)]
pub(super) struct Arrival {
    pub id: NoteId,
    /// None if the note is new.
    pub before: Option<NoteRecord>,
    pub record: NoteRecord,
    /// If there is a conflict. `record` is then our side.
    pub their_side: Option<NoteRecord>,
    pub exchanged: Vec<Exchanged>,
    committed: Lineage,
    lineage: Lineage,
    remarks: Vec<String>,
}

impl Arrival {
    pub fn of_new(entry: &Entry, committed: Lineage) -> Self {
        Self {
            id: entry.id.clone(),
            before: None,
            record: entry.record.clone(),
            their_side: None,
            exchanged: vec![Exchanged::new(entry.version(), &committed, &entry.record, None)],
            committed,
            lineage: entry.lineage(),
            remarks: Vec::new(),
        }
    }

    /// Before anything is merged into it.
    pub fn at(id: &NoteId, record: &NoteRecord, committed: Lineage, ledger: &Ledger) -> Self {
        Self {
            id: id.clone(),
            before: Some(record.clone()),
            record: record.clone(),
            their_side: None,
            exchanged: Vec::new(),
            lineage: ledger.lineage(id, &committed, record, Purpose::Import),
            committed,
            remarks: Vec::new(),
        }
    }

    /// Or says why it changes nothing. `came_with_note` settles what no base does.
    pub fn take_in(&mut self, entry: &Entry, came_with_note: bool) -> Result<(), String> {
        let theirs = entry.lineage();
        let merged = self.lineage.merge(&theirs);
        let has_base = merged.is_some();
        let [our_side, their_side] = match merged {
            Some(sides) => sides,
            None if came_with_note => [self.record.clone(), self.record.clone()],
            None => [self.record.clone(), entry.record.clone()],
        };
        let is_conflict = format::write(&our_side) != format::write(&their_side);
        if !is_conflict && our_side == self.record {
            let parts = differences(&entry.record, &self.record);
            return Err(format!("it has nothing new, and the note here keeps its {parts}"));
        }
        if self.their_side.is_some() {
            let remark = "the file has a further version; resolve this conflict, then import again";
            self.remarks.push(remark.to_owned());
            return Ok(());
        }
        if format::write_conflict(&our_side, &their_side).len() > MAX_CONTENT_BYTES {
            return Err("merged with the note here, it would be too long".to_owned());
        }

        let mut dispute = None;
        if is_conflict {
            let parts = differences(&our_side, &their_side);
            self.remarks.push(match has_base {
                true => format!("both changed its {parts}"),
                false => format!("no common version is known, and the two differ in {parts}"),
            });
            let undone_by = (our_side != self.record).then(|| VersionId::of(&self.record));
            dispute = Some(Dispute { undone_by });
        } else if our_side != entry.record {
            let parts = differences(&entry.record, &our_side);
            self.remarks.push(format!("the note here keeps its {parts}"));
        }
        self.exchanged.push(Exchanged::new(entry.version(), &self.committed, &their_side, dispute));
        if !is_conflict {
            self.lineage.append(&theirs);
            // The other copy may come to the same result, which is then the next base.
            if our_side != entry.record {
                let result = Exchanged::new((&[], &our_side), &self.committed, &our_side, None);
                self.exchanged.push(result);
            }
        }
        self.lineage.push(Version::of(&our_side));
        (self.record, self.their_side) = (our_side, is_conflict.then_some(their_side));
        Ok(())
    }

    pub fn listing(&self) -> ImportedNote {
        let outcome = match (&self.their_side, &self.before) {
            (Some(_), _) => ImportOutcome::Conflicted,
            (None, Some(_)) => ImportOutcome::Replaced,
            (None, None) => ImportOutcome::Added,
        };
        let before = self.before.as_ref().unwrap_or(&self.record);
        ImportedNote {
            id: self.id.to_string(),
            source: ImportSource::Export,
            outcome,
            text: self.their_side.as_ref().unwrap_or(&self.record).text.clone(),
            replaced_text: Some(before.text.clone()).filter(|text| *text != self.record.text),
            remarks: [comparing::details(before, &self.record), self.remarks.clone()].concat(),
        }
    }
}

fn differences(one: &NoteRecord, other: &NoteRecord) -> String {
    let mut parts = changed_parts(one, other);
    if parts.is_empty() {
        let part = if one.anchors == other.anchors { "other fields" } else { "confirmation" };
        parts.push(part.to_owned());
    }
    parts.join(", ")
}
