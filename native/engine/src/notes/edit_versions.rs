//! A note's version, by which an edit is kept from overwriting a change that its author never saw.
//!
//! It is a short hash of each part that an edit can overwrite, so changes to different parts do not
//! clash. An edit only ever adds anchors, so confirming, moving and syncing leave it as it is.

use shadowgraph_notes::NoteRecord;
use xxhash_rust::xxh3::xxh3_64;

use super::comparing;
use super::store::{NoteStore, StoredNote};
use crate::api::{Clash, ErrorCode};
use crate::{Error, Result};

/// Of each part's hash.
const DIGITS: usize = 6;

/// As of the last request. None if no note has exactly this id.
pub fn version_of(store: &NoteStore, id: &str) -> Option<String> {
    let note = store.notes.iter().find(|note| note.id.as_str() == id)?;
    Some(version(&note.record))
}

pub fn version(note: &NoteRecord) -> String {
    hashes(note).map(|(_, hash)| hash).concat()
}

/// Fails if `edited` replaces a part of the note that has changed since the version `from`.
pub fn refuse_clash(from: &str, stored: &StoredNote, edited: &NoteRecord) -> Result<()> {
    let (now, wanted) = (hashes(&stored.record), hashes(edited));
    if from.len() != DIGITS * now.len() || !from.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(Error::bad_value(
            format!("`{from}` is not a version"),
            "Give the whole `version` that came with the note.",
        ));
    }
    let mut parts = Vec::new();
    for (index, (part, hash)) in now.iter().enumerate() {
        if *hash != from[index * DIGITS..][..DIGITS] && *hash != wanted[index].1 {
            parts.push(*part);
        }
    }
    if parts.is_empty() {
        return Ok(());
    }
    let version = version(&stored.record);
    let error = Error::new(
        ErrorCode::EditClash,
        format!(
            "the {} of note {} changed after you read it, so your edit was not saved",
            parts.join(" and "),
            stored.id
        ),
        format!("Work that change into yours, then edit again from version {version}."),
    );
    Err(error.with_clash(Clash {
        version,
        current_text: stored.record.text.clone(),
        your_text: edited.text.clone(),
        details: comparing::details(&stored.record, edited),
    }))
}

fn hashes(note: &NoteRecord) -> [(&'static str, String); 5] {
    let said = |names: &[&str]| {
        let parts = comparing::PARTS.iter().filter(|(name, _)| names.contains(name));
        parts.flat_map(|(_, say)| say(note)).collect::<Vec<_>>().join("\n")
    };
    let parts = [
        ("text", note.text.clone()),
        ("title", said(&["title"])),
        // A change of kind overwrites the other two.
        ("kind, severity or confidence", said(&["kind", "severity", "confidence"])),
        ("checks", said(&["checks"])),
        ("predecessor", said(&["supersedes"])),
    ];
    parts.map(|(part, said)| {
        (part, format!("{:0DIGITS$x}", xxh3_64(said.as_bytes()) >> (64 - 4 * DIGITS)))
    })
}
