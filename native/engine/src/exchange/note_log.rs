//! The commits that changed each shared note.

use rustc_hash::FxHashMap;
use shadowgraph_notes::NoteId;

use crate::Result;
use crate::git::Git;
use crate::shadow_folder::Part;

/// For each note, newest first.
pub(crate) type NoteLog = FxHashMap<NoteId, Vec<NoteCommit>>;

pub(crate) struct NoteCommit {
    pub author: String,
    /// The id of the blob, which is all zeros where there is no file.
    pub after: String,
}

impl NoteCommit {
    pub fn is_deletion(&self) -> bool {
        self.after.bytes().all(|digit| digit == b'0')
    }
}

/// Side branches count in full, and a merge only for what it changed itself.
pub(crate) fn read(git: &Git, range: &str) -> Result<NoteLog> {
    let options = "log --full-history --date-order --root -c --raw --no-abbrev --no-renames";
    let rest = ["--format=%x01%an", range, "--", Part::Notes.path()];
    let output = git.run(&options.split(' ').chain(rest).collect::<Vec<_>>())?;
    let (mut log, mut author) = (NoteLog::default(), "");
    let output = String::from_utf8_lossy(&output);
    for line in output.lines() {
        if let Some(name) = line.strip_prefix('\u{1}') {
            author = name;
        } else if let Some((id, after)) = change(line) {
            log.entry(id).or_default().push(NoteCommit { author: author.to_owned(), after });
        }
    }
    Ok(log)
}

/// Git puts a path in quotes if a folder above the root has an unusual name.
pub(super) fn id_in(path: &str) -> Option<NoteId> {
    let (folder, name) = path.trim_end_matches('"').rsplit_once('/')?;
    NoteId::new(name.strip_suffix(".md").filter(|_| folder.ends_with(Part::Notes.path()))?)
}

/// Reads `:MODE MODE BLOB BLOB STATUS`, which has one more mode and blob for each further parent.
fn change(line: &str) -> Option<(NoteId, String)> {
    let (header, path) = line.strip_prefix(':')?.split_once('\t')?;
    Some((id_in(path)?, header.rsplit(' ').nth(1)?.to_owned()))
}
