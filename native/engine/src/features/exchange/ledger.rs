//! The versions that this working tree has exported or imported, which git may never see.
//!
//! It is kept in the cache. Without it an import knows fewer bases, and so gives more conflicts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shadowgraph_notes::{NoteId, NoteRecord, format};
use shadowgraph_syntax::text::SourceText;

use super::lineage::{Lineage, Version, VersionId};
use crate::notes::comparing;
use crate::project::Project;
use crate::project::shadow_folder::Part;

const MAX_FOR_A_NOTE: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger(BTreeMap<String, Vec<Exchanged>>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Exchanged {
    content: String,
    earlier: Vec<VersionId>,
    /// The version that was last committed here at the time.
    after: Option<VersionId>,
    /// The parts in which the note here then differed from that one.
    uncommitted: Vec<String>,
    dispute: Option<Dispute>,
}

/// The version was imported as one side of a conflict.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Dispute {
    /// The note before that, unless keeping our side gives the same.
    pub undone_by: Option<VersionId>,
}

/// Keeping our side of a conflict can look just like discarding the import. Either is reason enough
/// not to raise it again, but not to tell others that their change was overruled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Import,
    Export,
}

impl Exchanged {
    /// `here` is the note as the exchange leaves it.
    pub fn new(
        (earlier, record): (&[VersionId], &NoteRecord),
        committed: &Lineage,
        here: &NoteRecord,
        dispute: Option<Dispute>,
    ) -> Self {
        let last = committed.0.last();
        let before = last.and_then(|version| version.record.as_ref());
        Self {
            content: format::write(record),
            earlier: earlier.to_vec(),
            after: last.map(|version| version.id.clone()),
            uncommitted: before.map(|before| changed_parts(before, here)).unwrap_or_default(),
            dispute,
        }
    }

    /// Whether `next` builds on it, rather than on a checkout that threw it away.
    fn leads_to(&self, before: Option<&NoteRecord>, next: &NoteRecord, is_in_git: bool) -> bool {
        match before {
            Some(before) => {
                changed_parts(before, next).iter().any(|it| self.uncommitted.contains(it))
            }
            None => !is_in_git || !self.earlier.contains(&VersionId::of(next)),
        }
    }

    fn is_settled(&self, present: &VersionId) -> bool {
        self.dispute.as_ref().is_some_and(|dispute| dispute.undone_by.as_ref() != Some(present))
    }
}

impl Ledger {
    pub fn read(project: &Project) -> Self {
        let bytes = project.shadow.checked(&path()).ok().and_then(|file| std::fs::read(file).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Needs the lock on the notes.
    pub fn add(project: &Project, exchanged: Vec<(NoteId, Exchanged)>) {
        if exchanged.is_empty() {
            return;
        }
        let mut ledger = Self::read(project);
        for (id, version) in exchanged {
            let versions = ledger.0.entry(id.to_string()).or_default();
            if versions.last() != Some(&version) {
                versions.push(version);
            }
            versions.drain(..versions.len().saturating_sub(MAX_FOR_A_NOTE));
        }
        let text = serde_json::json!(ledger).to_string();
        if let Err(error) = project.shadow.commit(&[(path(), Some(text))]) {
            project.warn(format!("a later import may give needless conflicts: {error}"));
        }
    }

    /// The committed versions and the present one, with the exchanged ones that came between.
    pub fn lineage(
        &self,
        id: &NoteId,
        committed: &Lineage,
        present: &NoteRecord,
        purpose: Purpose,
    ) -> Lineage {
        let (present, mut rest) = (Version::of(present), &committed.0[..]);
        // From the present backwards, since each counts only if it leads to what came after it.
        let mut steps = vec![Lineage(vec![present.clone()])];
        for exchanged in self.0.get(id.as_str()).into_iter().flatten().rev() {
            let before = rest.iter().rposition(|it| Some(&it.id) == exchanged.after.as_ref());
            let Ok(record) = format::read(&SourceText::new(&exchanged.content)) else { continue };
            if before.is_none() && exchanged.after.is_some() {
                continue;
            }
            let later;
            (rest, later) = rest.split_at(before.map_or(0, |at| at + 1));
            steps.extend(later.iter().rev().map(|version| Lineage(vec![version.clone()])));
            let before = rest.last().and_then(|version| version.record.as_ref());
            let next = steps.last().and_then(|step| step.0.last()?.record.as_ref());
            if purpose == Purpose::Import && exchanged.is_settled(&present.id)
                || next.is_some_and(|next| exchanged.leads_to(before, next, !later.is_empty()))
            {
                steps.push(Lineage::new(&exchanged.earlier, &record));
            }
        }
        let mut lineage = Lineage(rest.to_vec());
        steps.iter().rev().for_each(|step| lineage.append(step));
        lineage
    }
}

/// Confirmations are left out.
pub(super) fn changed_parts(old: &NoteRecord, new: &NoteRecord) -> Vec<String> {
    let parts = comparing::PARTS.iter().filter(|(_, say)| say(old) != say(new));
    let text = (old.text != new.text).then_some("text");
    text.into_iter().chain(parts.map(|(part, _)| *part)).map(String::from).collect()
}

fn path() -> String {
    format!("{}/exchanged.json", Part::Cache.path())
}
