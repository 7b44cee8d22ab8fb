//! Which of two versions of a note is the later, and which notes were deleted.
//!
//! A note stamps edits of its text and confirmations. It does not stamp a new severity, title,
//! state or check, so that those merge. Their time has to come from git, or from the file.

use std::cmp::Ordering;

use jiff::{SignedDuration, Timestamp};
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{NoteId, NoteRecord, format};

use super::note_log::{self, NoteLog};
use crate::git::Blobs;
use crate::note_store::StoredNote;
use crate::shadow_folder::Part;
use crate::{Result, Workspace, source, time};

const CLOCK_SKEW: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Copy)]
pub(super) struct Times {
    /// The last time at which the note is known to have changed.
    pub changed: Option<Timestamp>,
    /// When this version was committed, or else written. A commit may come long after the change.
    pub saved: Option<Timestamp>,
}

/// What git knows of the shared notes. Without git, it is empty.
#[derive(Default)]
pub(super) struct History {
    log: NoteLog,
    /// The blobs of HEAD.
    head: FxHashMap<NoteId, String>,
    staged: FxHashSet<NoteId>,
    blobs: Option<Blobs>,
}

impl History {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        let (git, folder) = (&workspace.git, Part::Notes.path());
        if let Err(error) = git.require("history") {
            if git.is_checkout() {
                workspace.warn(format!("the notes' history is left out of account: {error}"));
            }
            return Ok(Self::default());
        }
        let staged = git.line(&["ls-files", "--", folder])?;
        let staged = staged.lines().filter_map(note_log::id_in).collect();
        let Some(head) = git.commit("HEAD") else { return Ok(Self { staged, ..Self::default() }) };
        let files = git.tree(&head.id, folder)?.into_iter();
        Ok(Self {
            log: note_log::read(git, &head.id)?,
            head: files
                .filter_map(|it| Some((note_log::id_in(it.path.as_str())?, it.blob)))
                .collect(),
            staged,
            blobs: Some(git.blobs()?),
        })
    }

    pub fn has_known(&self, id: &NoteId) -> bool {
        self.log.contains_key(id) || self.staged.contains(id)
    }

    /// The same in every clone, once the note is committed.
    pub fn shared_times(&mut self, workspace: &Workspace, note: &StoredNote) -> Times {
        let written = || {
            let time = modified(workspace, note);
            Times { changed: time, saved: time }
        };
        self.committed_times(note).unwrap_or_else(written).not_before(&note.record)
    }

    /// As exact as this clone can tell: a file is often older than its commit.
    pub fn own_times(&mut self, workspace: &Workspace, note: &StoredNote) -> Times {
        let Times { changed, saved } = self.shared_times(workspace, note);
        let written = modified(workspace, note).or(saved);
        Times { changed: changed.min(written), saved: saved.min(written) }.not_before(&note.record)
    }

    fn committed_times(&mut self, note: &StoredNote) -> Option<Times> {
        let (blob, blobs) = (self.head.get(&note.id)?, self.blobs.as_mut()?);
        let mut version =
            |blob| format::read(&source::decode(&blobs.read(blob).ok()??, None).ok()?).ok();
        version(blob).filter(|committed| *committed == note.record)?;
        let commit = self.log.get(&note.id)?.iter().find(|commit| commit.after == *blob)?;
        // A revert takes the stamps back too.
        let is_unstamped =
            version(&commit.before).is_some_and(|before| stamps(&before) >= stamps(&note.record));
        Some(Times { changed: commit.time.filter(|_| is_unstamped), saved: commit.time })
    }
}

impl Times {
    /// A time in the future would win over every change until then.
    pub fn without_future(self, record: &NoteRecord) -> Self {
        let past = |time: Option<Timestamp>| {
            time.filter(|time| time.duration_since(time::now()) < CLOCK_SKEW)
        };
        let stamp = past(record.last_touched());
        Self { changed: past(self.changed).max(stamp), saved: past(self.saved).max(stamp) }
    }

    fn not_before(self, record: &NoteRecord) -> Self {
        let stamp = record.last_touched();
        Self { changed: self.changed.max(stamp), saved: self.saved.max(stamp) }
    }
}

/// `Greater` if the first version is the later.
pub(super) fn compare(first: (&NoteRecord, Times), second: (&NoteRecord, Times)) -> Ordering {
    // Stamps and commits have whole seconds, and files do not.
    let second_of = |times: Times| times.changed.map(Timestamp::as_second);
    match stamps(first.0).cmp(&stamps(second.0)) {
        Ordering::Equal => first.1.saved.cmp(&second.1.saved),
        by_stamps => second_of(first.1).cmp(&second_of(second.1)).then(by_stamps),
    }
}

fn stamps(record: &NoteRecord) -> [Option<Timestamp>; 2] {
    [record.last_touched(), record.edited]
}

fn modified(workspace: &Workspace, note: &StoredNote) -> Option<Timestamp> {
    let time = workspace.root.join(note.path()).metadata().ok()?.modified().ok()?;
    Timestamp::from_millisecond(Timestamp::try_from(time).ok()?.as_millisecond()).ok()
}
