//! Finds and reads the files of notes, on disk or in a commit.

use std::fs::DirEntry;
use std::io::ErrorKind;

use rayon::prelude::*;
use shadowgraph_notes::NoteId;
use shadowgraph_notes::format::ReadError;
use xxhash_rust::xxh3::xxh3_64;

use super::{MAX_TEXT_BYTES, StoredNote};
use crate::Result;
use crate::api::FileProblem;
use crate::base::{source, stamp};
use crate::project::shadow_folder::{Part, ShadowFolder};
use crate::view::View;

pub const MAX_FILE_BYTES: u64 = 4 * MAX_TEXT_BYTES as u64;

/// Anything in a folder of notes.
pub(super) struct NoteFile {
    pub part: Part,
    pub stamp: u64,
    name: String,
    size: u64,
    entry: DirEntry,
}

pub(super) fn list(folder: &ShadowFolder, parts: &[Part]) -> Result<Vec<NoteFile>> {
    let mut entries = Vec::new();
    for &part in parts {
        entries.extend(folder.list(part)?.into_iter().map(|entry| (part, entry)));
    }
    let examine = |(part, entry): (Part, DirEntry)| {
        let (stamp, size) = match entry.metadata() {
            Ok(file) => (stamp::of(&file), file.len()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => return None,
            // Reading it will report why.
            Err(_) => (stamp::UNSETTLED, 0),
        };
        let name = entry.file_name().to_string_lossy().into_owned();
        Some(NoteFile { part, stamp, name, size, entry })
    };
    Ok(entries.into_par_iter().with_min_len(stamp::PER_TASK).filter_map(examine).collect())
}

/// The readable notes that a commit has directly in `folder`, less those that a sparse checkout
/// keeps off the disk: they would seem to have been deleted since.
pub fn at_commit(view: &View, commit: &str, folder: &str) -> Result<Vec<StoredNote>> {
    let (git, mut notes) = (&view.project.git, Vec::new());
    let mut blobs = git.blobs()?;
    for entry in git.tree(commit, folder)? {
        let (parent, name) = entry.path.split();
        let id = note_stem(name).filter(|_| parent == folder).and_then(NoteId::new);
        let Some(id) = id.filter(|_| !view.is_outside_cone(&entry.path)) else { continue };
        let text =
            blobs.read_entry(commit, &entry)?.and_then(|bytes| source::decode(&bytes, None).ok());
        notes.extend(text.and_then(|text| StoredNote::parse(id, Part::Notes, &text).ok()));
    }
    if let Some(listing) = view.listing {
        super::respell(&mut notes, listing);
    }
    Ok(notes)
}

impl NoteFile {
    /// None for a file that is not meant as a note.
    pub fn stem(&self) -> Option<&str> {
        note_stem(&self.name)
    }

    pub fn stamps(&self) -> [u64; 3] {
        [self.part as u64 + 1, stamp::of_text(&self.name), self.stamp]
    }

    /// None for a file that is not meant as a note, or has just gone.
    pub fn read(&self) -> Option<std::result::Result<StoredNote, FileProblem>> {
        let Some(stem) = self.stem() else {
            let reason = "only files named ID.md directly in this folder are notes";
            return self
                .is_misplaced()
                .then(|| Err(self.problem(None, reason, "Rename or move it.")));
        };
        let note = self.read_note(stem);
        let is_gone = || self.entry.metadata().is_err_and(|it| it.kind() == ErrorKind::NotFound);
        (note.is_ok() || !is_gone()).then_some(note)
    }

    fn read_note(&self, stem: &str) -> std::result::Result<StoredNote, FileProblem> {
        let id = NoteId::new(stem).ok_or_else(|| {
            let hint = "Rename it, using only letters, digits, `-` and `_`.";
            self.problem(None, "its name is not a note id", hint)
        })?;
        if self.size > MAX_FILE_BYTES {
            let reason = format!("it is over {} MB", MAX_FILE_BYTES >> 20);
            return Err(self.problem(None, reason, "Shorten it."));
        }
        let text = source::read(&self.entry.path()).and_then(|bytes| source::decode(&bytes, None));
        let text = text.map_err(|skip| {
            let hint = "Make it a readable UTF-8 text file, or restore it from git.";
            self.problem(skip.line, skip.reason, hint)
        })?;
        let note = StoredNote::parse(id, self.part, &text).map_err(|error| match error {
            ReadError::Damaged { line, .. } => {
                self.problem(Some(line), error, "Correct that line, or restore the file from git.")
            }
            ReadError::Conflicted { line } => self.problem(
                Some(line),
                error,
                "Keep the side that is right, and remove the markers.",
            ),
            ReadError::Newer(_) => self.problem(None, error, "Upgrade ShadowGraph."),
        })?;
        Ok(StoredNote { stamp: self.stamp, content: xxh3_64(text.as_str().as_bytes()), ..note })
    }

    fn is_misplaced(&self) -> bool {
        let lower = self.name.to_ascii_lowercase();
        let is_markdown = [".md", ".markdown"].iter().any(|end| lower.ends_with(end));
        let is_folder = self.entry.file_type().is_ok_and(|kind| kind.is_dir());
        !lower.starts_with('.') && (is_folder || is_markdown && !lower.starts_with("readme"))
    }

    fn problem(&self, line: Option<u32>, reason: impl ToString, hint: &str) -> FileProblem {
        let file = format!("{}/{}", self.part.path(), self.name);
        FileProblem { file, line, reason: reason.to_string(), hint: hint.to_owned() }
    }
}

/// None for a file that is not meant as a note.
fn note_stem(name: &str) -> Option<&str> {
    name.strip_suffix(".md")
        .filter(|stem| !stem.starts_with('.') && !stem.eq_ignore_ascii_case("readme"))
}
