//! The notes on disk.

use std::fs::{self, DirEntry};
use std::io::ErrorKind;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shadowgraph_notes::format::{self, ReadError};
use shadowgraph_notes::{Conflict, NoteId, NoteRecord};
use shadowgraph_syntax::text::SourceText;

use crate::api::{FileProblem, State};
use crate::git::{Git, TreeEntry};
use crate::shadow_folder::{Part, ShadowFolder};
use crate::{Error, Result, source};

/// Far more than anyone reads, and little enough that a hostile clone cannot stall the editor.
pub const MAX_TEXT_BYTES: usize = 256 << 10;
const MAX_FILE_BYTES: u64 = 4 * MAX_TEXT_BYTES as u64;

#[derive(Default)]
pub struct NoteStore {
    /// Oldest first.
    pub notes: Vec<StoredNote>,
    pub unreadable: Vec<FileProblem>,
    /// For each note that is superseded, the latest active or archived one that does so.
    pub successors: FxHashMap<NoteId, NoteId>,
}

#[derive(Clone)]
pub struct StoredNote {
    pub id: NoteId,
    pub part: Part,
    /// With a conflict, what keeping both sides gives.
    pub record: NoteRecord,
    pub conflict: Option<Box<Conflict>>,
    stamp: u64,
}

impl StoredNote {
    pub fn new(id: NoteId, part: Part, record: NoteRecord) -> Self {
        Self { id, part, record, conflict: None, stamp: 0 }
    }

    /// Reads the text of a note's file, which may have a conflict.
    pub fn parse(
        id: NoteId,
        part: Part,
        text: &SourceText,
    ) -> std::result::Result<Self, ReadError> {
        match format::read(text) {
            Err(ReadError::Conflicted { .. })
                if let Some(conflict) = format::read_conflict(text) =>
            {
                let both = Self::new(id, part, conflict.both());
                Ok(Self { conflict: Some(Box::new(conflict)), ..both })
            }
            read => read.map(|record| Self::new(id, part, record)),
        }
    }

    pub fn path(&self) -> String {
        format!("{}/{}.md", self.part.path(), self.id)
    }

    /// Whether it travels through git.
    pub fn is_shared(&self) -> bool {
        self.part == Part::Notes
    }

    pub fn is_private(&self) -> bool {
        matches!(self.part, Part::PrivateNotes | Part::PrivateProposals)
    }

    /// Whether a command about many notes may change it. A conflict is only resolved on purpose.
    pub fn is_in_force(&self) -> bool {
        self.state() == State::Active && self.conflict.is_none()
    }

    pub fn how_to_resolve(&self) -> String {
        format!("Resolve it with `shadowgraph edit {} --keep ours`, `theirs` or `both`.", self.id)
    }

    pub fn state(&self) -> State {
        match self.part {
            Part::Proposals | Part::PrivateProposals => State::Pending,
            _ if self.record.archived => State::Archived,
            _ => State::Active,
        }
    }
}

impl NoteStore {
    /// Reads only the files that changed.
    pub fn reload(&mut self, folder: &ShadowFolder) -> Result<()> {
        let mut entries = Vec::new();
        for part in [Part::Notes, Part::PrivateNotes, Part::Proposals, Part::PrivateProposals] {
            match fs::read_dir(folder.checked(part.path())?)
                .and_then(Iterator::collect::<std::io::Result<Vec<_>>>)
            {
                Ok(found) => entries.extend(found.into_iter().map(|entry| (part, entry))),
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(cause) => return Err(Error::io(format_args!("read {}", part.path()), &cause)),
            }
        }
        let known: FxHashMap<(&str, Part), &StoredNote> =
            self.notes.iter().map(|note| ((note.id.as_str(), note.part), note)).collect();
        let loaded: Vec<_> =
            entries.par_iter().filter_map(|(part, entry)| load(*part, entry, &known)).collect();
        (self.notes, self.unreadable) = (Vec::new(), Vec::new());
        for each in loaded {
            match each {
                Ok(note) => self.notes.push(note),
                Err(problem) => self.unreadable.push(problem),
            }
        }
        self.notes.sort_by(|left, right| {
            (left.record.created, &left.id).cmp(&(right.record.created, &right.id))
        });
        self.successors = (self.notes.iter().filter(|note| note.state() != State::Pending))
            .filter_map(|note| Some((note.record.supersedes.clone()?, note.id.clone())))
            .collect();
        self.unreadable.sort_by(|left, right| left.file.cmp(&right.file));
        Ok(())
    }

    /// None if no note, readable or not, has an id that starts so.
    pub fn try_find(&self, prefix: &str) -> Result<Option<&StoredNote>> {
        let prefix = prefix.trim();
        let starts_so = |id: &str| {
            !prefix.is_empty()
                && id.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        };
        if let Some(exact) = self.notes.iter().find(|note| note.id.as_str() == prefix) {
            return Ok(Some(exact));
        }
        let matching: Vec<&StoredNote> =
            self.notes.iter().filter(|note| starts_so(note.id.as_str())).collect();
        if let Some(problem) = self
            .unreadable
            .iter()
            .find(|problem| problem.file.rsplit('/').next().is_some_and(starts_so))
        {
            return Err(Error::new("unreadable_note", describe(problem), problem.hint.clone()));
        }
        match matching[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(Error::new(
                "ambiguous_id",
                format!("{} notes have an id that starts with `{prefix}`", matching.len()),
                "Give more of the id.",
            )
            .with_candidates(matching.iter().take(10).map(|note| note.id.to_string()).collect())),
        }
    }

    pub fn find(&self, prefix: &str) -> Result<&StoredNote> {
        self.try_find(prefix)?.ok_or_else(|| {
            Error::new(
                "unknown_note",
                format!("no note has the id `{prefix}`"),
                "Run `shadowgraph notes` to list the notes with their ids.",
            )
        })
    }
}

/// The readable notes that a commit has directly in `folder`.
pub fn at_commit(git: &Git, commit: &str, folder: &str) -> Result<Vec<StoredNote>> {
    let mut blobs = git.blobs()?;
    let read = |TreeEntry { path, blob }: TreeEntry| {
        let (parent, name) = path.split();
        let id = NoteId::new(note_stem(name).filter(|_| parent == folder)?)?;
        StoredNote::parse(id, Part::Notes, &source::decode(&blobs.read(&blob)?, None).ok()?).ok()
    };
    Ok(git.tree(commit, folder)?.into_iter().filter_map(read).collect())
}

/// None for a file that is not meant as a note.
fn note_stem(name: &str) -> Option<&str> {
    name.strip_suffix(".md")
        .filter(|stem| !stem.starts_with('.') && !stem.eq_ignore_ascii_case("readme"))
}

pub fn describe(problem: &FileProblem) -> String {
    let line = problem.line.map_or_else(String::new, |line| format!(":{line}"));
    format!("{}{line}: {}", problem.file, problem.reason)
}

/// None for a file that is not meant as a note.
fn load(
    part: Part,
    entry: &DirEntry,
    known: &FxHashMap<(&str, Part), &StoredNote>,
) -> Option<std::result::Result<StoredNote, FileProblem>> {
    let name = entry.file_name().to_string_lossy().into_owned();
    let problem = |line, reason: String, hint: &str| FileProblem {
        file: format!("{}/{name}", part.path()),
        line,
        reason,
        hint: hint.to_owned(),
    };
    let Some(stem) = note_stem(&name) else {
        let lower = name.to_ascii_lowercase();
        let is_misplaced = entry.file_type().is_ok_and(|kind| kind.is_dir())
            || [".md", ".markdown"].iter().any(|end| lower.ends_with(end))
                && !lower.starts_with("readme");
        let reason = "only files named ID.md directly in this folder are notes";
        return (is_misplaced && !name.starts_with('.'))
            .then(|| Err(problem(None, reason.into(), "Rename or move it.")));
    };
    let Some(id) = NoteId::new(stem) else {
        return Some(Err(problem(
            None,
            "its name is not a note id".into(),
            "Rename it, using only letters, digits, `-` and `_`.",
        )));
    };
    let file = entry.metadata().ok()?;
    let stamp = source::stamp(&file);
    if let Some(&note) = known.get(&(stem, part)).filter(|note| stamp != 0 && note.stamp == stamp) {
        return Some(Ok(note.clone()));
    }
    if file.len() > MAX_FILE_BYTES {
        return Some(Err(problem(
            None,
            format!("it is over {} MB", MAX_FILE_BYTES >> 20),
            "Shorten it.",
        )));
    }
    let text = match source::read(&entry.path()).and_then(|bytes| source::decode(&bytes, None)) {
        Ok(text) => text,
        Err(skip) => {
            return Some(Err(problem(
                skip.line,
                skip.reason,
                "Make it a readable UTF-8 text file, or restore it from git.",
            )));
        }
    };
    Some(StoredNote::parse(id, part, &text).map(|note| StoredNote { stamp, ..note }).map_err(
        |error| match error {
            ReadError::Damaged { line, .. } => problem(
                Some(line),
                error.to_string(),
                "Correct that line, or restore the file from git.",
            ),
            ReadError::Conflicted { line } => problem(
                Some(line),
                error.to_string(),
                "Keep the side that is right, and remove the markers.",
            ),
            ReadError::Newer(_) => problem(None, error.to_string(), "Upgrade ShadowGraph."),
        },
    ))
}
