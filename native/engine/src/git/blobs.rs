//! Reads many objects through one `git cat-file` process.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::thread;

use super::{Git, TreeEntry, not_started};
use crate::Result;
use crate::base::source::MAX_FILE_BYTES;
use crate::base::spelling;

pub struct Blobs {
    git: Git,
    /// None once it has ended, as some versions of git do over a missing object.
    reader: Option<Reader>,
    is_partial: Option<bool>,
}

struct Reader {
    process: Child,
    replies: Option<BufReader<ChildStdout>>,
}

enum Reply {
    File(Vec<u8>),
    /// A folder, or a file that is too large.
    Other,
    Missing,
}

impl Git {
    pub fn blobs(&self) -> Result<Blobs> {
        Ok(Blobs { git: self.clone(), reader: Some(Reader::start(self)?), is_partial: None })
    }

    /// Like [`Blobs::read_entry`] for each. Git is given all the names at once, so that neither side
    /// waits for the other after every file.
    pub fn read_entries(
        &self,
        commit: &str,
        entries: &[&TreeEntry],
        mut each: impl FnMut(&TreeEntry, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Reader::start(self)?;
        let input = reader.process.stdin.take();
        let names = String::from_iter(entries.iter().flat_map(|entry| [entry.blob.as_str(), "\n"]));
        // It fails only if git has ended, which the replies show.
        let send = || _ = input.as_ref().map(|mut input| input.write_all(names.as_bytes()));
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, send).map_err(not_started)?;
            let outcome = entries.iter().try_for_each(|entry| match reader.reply() {
                Some(Reply::File(bytes)) => each(entry, &bytes),
                Some(Reply::Other) => Ok(()),
                Some(Reply::Missing) | None => Err(self.missing_object(&version_of(entry, commit))),
            });
            // After a failure, git would wait for its replies to be read.
            reader.replies = None;
            outcome
        })
    }
}

impl Blobs {
    /// `name` is an id, or `REVISION:./PATH`. None if there is no such file, or it is too large. A
    /// file that exists, but that this clone lacks, is an error.
    pub fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some((revision, path)) = name.split_once(":./") else {
            return self.read_object(name, &format_args!("the earlier file {name}"));
        };
        for path in spelling::forms(path) {
            match self.ask(&format!("{revision}:./{path}"))? {
                Reply::File(bytes) => return Ok(Some(bytes)),
                Reply::Missing if self.is_left_out(revision, &path) => {
                    return Err(self
                        .git
                        .missing_object(&format!("{path} as it was at {revision}")));
                }
                Reply::Missing | Reply::Other => {}
            }
        }
        Ok(None)
    }

    /// The same for a file of `commit`, with an error that names it.
    pub fn read_entry(&mut self, commit: &str, entry: &TreeEntry) -> Result<Option<Vec<u8>>> {
        self.read_object(&entry.blob, &version_of(entry, commit))
    }

    fn read_object(&mut self, id: &str, what: &dyn Display) -> Result<Option<Vec<u8>>> {
        match self.ask(id)? {
            Reply::File(bytes) => Ok(Some(bytes)),
            Reply::Other => Ok(None),
            Reply::Missing => Err(self.git.missing_object(&what.to_string())),
        }
    }

    /// Git answers alike for a path that the commit lacks and for an object that the clone lacks.
    fn is_left_out(&mut self, revision: &str, path: &str) -> bool {
        *self.is_partial.get_or_insert_with(|| self.git.is_partial())
            && self.git.commit(revision).is_some()
            && !self.git.tree(revision, path).is_ok_and(|files| files.is_empty())
    }

    fn ask(&mut self, name: &str) -> Result<Reply> {
        if name.contains('\n') {
            return Ok(Reply::Other);
        }
        let mut reader = self.reader.take().map_or_else(|| Reader::start(&self.git), Ok)?;
        let Some(reply) = reader.ask(name) else { return Ok(Reply::Missing) };
        self.reader = Some(reader);
        Ok(reply)
    }
}

fn version_of(entry: &TreeEntry, commit: &str) -> String {
    format!("{} as it was at {}", entry.path, commit.get(..7).unwrap_or(commit))
}

impl Reader {
    fn start(git: &Git) -> Result<Self> {
        let mut command = git.command(&["cat-file", "--batch"])?;
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(not_started)?;
        Ok(Self { replies: process.stdout.take().map(BufReader::new), process })
    }

    /// None if git has ended.
    fn ask(&mut self, name: &str) -> Option<Reply> {
        writeln!(self.process.stdin.as_mut()?, "{name}").ok()?;
        self.reply()
    }

    fn reply(&mut self) -> Option<Reply> {
        let replies = self.replies.as_mut()?;
        let mut header = String::new();
        replies.read_line(&mut header).ok()?;
        if header.ends_with(" missing\n") {
            return Some(Reply::Missing);
        }
        let [_, kind, size] = *header.split_whitespace().collect::<Vec<_>>() else { return None };
        let size: u64 = size.parse().ok()?;
        let mut with_line_end = replies.take(size + 1);
        if kind != "blob" || size > MAX_FILE_BYTES {
            io::copy(&mut with_line_end, &mut io::sink()).ok()?;
            return Some(Reply::Other);
        }
        let mut bytes = vec![0; size as usize + 1];
        with_line_end.read_exact(&mut bytes).ok()?;
        bytes.pop();
        Some(Reply::File(bytes))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // Closing its pipes ends it.
        self.replies = None;
        let _ = self.process.wait();
    }
}
