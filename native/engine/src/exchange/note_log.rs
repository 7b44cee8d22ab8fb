//! The commits that changed each shared note.

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use shadowgraph_notes::NoteId;

use crate::Result;
use crate::git::Git;
use crate::shadow_folder::Part;

/// For each note, newest first.
pub(crate) type NoteLog = FxHashMap<NoteId, Vec<NoteCommit>>;

pub(crate) struct NoteCommit {
    /// The author's, which a rebase keeps.
    pub time: Option<Timestamp>,
    pub author: String,
    /// Blob ids, which are all zeros where there is no file.
    pub before: String,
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
    let rest = ["--format=%x01%at %an", range, "--", Part::Notes.path()];
    let output = git.run(&options.split(' ').chain(rest).collect::<Vec<_>>())?;
    let (mut log, mut time, mut author) = (NoteLog::default(), None, "");
    let output = String::from_utf8_lossy(&output);
    for line in output.lines() {
        if let Some((seconds, name)) = line.strip_prefix('\u{1}').and_then(|it| it.split_once(' '))
        {
            time = seconds.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
            author = name;
        } else if let Some((id, before, after)) = change(line) {
            let commit = NoteCommit { time, author: author.to_owned(), before, after };
            log.entry(id).or_default().push(commit);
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
fn change(line: &str) -> Option<(NoteId, String, String)> {
    let (header, path) = line.strip_prefix(':')?.split_once('\t')?;
    let words: Vec<&str> = header.split(' ').collect();
    let (before, after) = (words.get(words.len() / 2)?, words.iter().nth_back(1)?);
    Some((id_in(path)?, (*before).to_owned(), (*after).to_owned()))
}
