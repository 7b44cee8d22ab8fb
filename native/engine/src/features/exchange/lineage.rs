//! The versions that a note has been through, and the last one that two copies of it share.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shadowgraph_notes::{NoteRecord, Sides, format};

/// The first 16 hex digits of the SHA-256 of a note's file, as `format::write` gives it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct VersionId(String);

#[derive(Clone)]
pub(super) struct Version {
    pub id: VersionId,
    /// None for one that an export only names.
    pub record: Option<NoteRecord>,
}

/// Oldest first. A version occurs again if a change was reverted.
#[derive(Clone, Default)]
pub(super) struct Lineage(pub Vec<Version>);

impl VersionId {
    pub fn of(record: &NoteRecord) -> Self {
        Self(sha256(&format::write(record))[..16].to_owned())
    }
}

impl Version {
    pub fn of(record: &NoteRecord) -> Self {
        Self { id: VersionId::of(record), record: Some(record.clone()) }
    }
}

impl Lineage {
    pub fn new(earlier: &[VersionId], record: &NoteRecord) -> Self {
        let named = earlier.iter().map(|id| Version { id: id.clone(), record: None });
        let mut lineage = Self(named.collect());
        lineage.push(Version::of(record));
        lineage
    }

    pub fn push(&mut self, version: Version) {
        let same = self.0.pop_if(|last| last.id == version.id).and_then(|last| last.record);
        self.0.push(Version { id: version.id, record: version.record.or(same) });
    }

    /// All but the last.
    pub fn earlier(&self) -> Vec<VersionId> {
        self.0.iter().rev().skip(1).rev().map(|version| version.id.clone()).collect()
    }

    /// Adds another copy's last version, and before it those of its earlier ones that are new here.
    pub fn append(&mut self, other: &Self) {
        let known = self.numbered();
        let is_new = |(at, mark): &(usize, _)| at + 1 == other.0.len() || !known.contains(mark);
        let new = other.numbered().into_iter().enumerate().filter(is_new);
        let new: Vec<Version> = new.map(|(at, _)| other.0[at].clone()).collect();
        new.into_iter().for_each(|version| self.push(version));
    }

    /// Merges the last version of each. None if it is not known what both come from.
    pub fn merge(&self, theirs: &Self) -> Option<Sides<NoteRecord>> {
        let record = |id: &VersionId| {
            let namesakes = self.0.iter().chain(&theirs.0).filter(|version| version.id == *id);
            namesakes.filter_map(|version| version.record.as_ref()).next()
        };
        let (own, other) = (self.numbered(), theirs.numbered());
        let (our_note, their_note) = (record(own.last()?.0)?, record(other.last()?.0)?);
        let by_last_shared = |one: &[(&VersionId, u32)], another: &[(&VersionId, u32)]| {
            let (base, _) = one.iter().rfind(|mark| another.contains(mark))?;
            Some(shadowgraph_notes::merge(record(base)?, our_note, their_note))
        };
        // Copies that have each taken in the other's changes may disagree on which came last.
        by_last_shared(&own, &other).filter(|it| Some(it) == by_last_shared(&other, &own).as_ref())
    }

    /// Each id, with how often it has occurred up to there.
    fn numbered(&self) -> Vec<(&VersionId, u32)> {
        let mut counts: FxHashMap<&VersionId, u32> = FxHashMap::default();
        let ids = self.0.iter().map(|version| &version.id);
        ids.map(|id| (id, *counts.entry(id).and_modify(|count| *count += 1).or_default())).collect()
    }
}

pub(super) fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
