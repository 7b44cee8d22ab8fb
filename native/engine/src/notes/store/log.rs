//! The commits that changed each shared note.

use rustc_hash::FxHashMap;
use shadowgraph_notes::NoteId;

use crate::Result;
use crate::git::Git;
use crate::project::shadow_folder::Part;

/// For each note, newest first.
pub type NoteLog = FxHashMap<NoteId, Vec<NoteCommit>>;

pub struct NoteCommit {
    pub author: String,
    /// The id of the blob. None if the commit deleted the note.
    pub after: Option<String>,
}

pub fn read(git: &Git, range: &str) -> Result<NoteLog> {
    let mut log = NoteLog::default();
    for commit in git.commits_to_folder(range, Part::Notes.path())? {
        for change in commit.changes {
            if let Some(id) = id_in(change.path.as_str()) {
                let author = commit.author.clone();
                log.entry(id).or_default().push(NoteCommit { author, after: change.after });
            }
        }
    }
    Ok(log)
}

/// Git gives the paths of a merge from the top of the checkout, which may be above the root.
pub fn id_in(path: &str) -> Option<NoteId> {
    let (folder, name) = path.rsplit_once('/')?;
    NoteId::new(name.strip_suffix(".md").filter(|_| folder.ends_with(Part::Notes.path()))?)
}
