//! Reads many objects through one `git cat-file` process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{Git, not_started};
use crate::Result;
use crate::source::MAX_FILE_BYTES;

pub struct Blobs {
    process: Child,
    replies: Option<BufReader<ChildStdout>>,
}

impl Git {
    pub fn blobs(&self) -> Result<Blobs> {
        let mut command = self.command(&["cat-file", "--batch"])?;
        // A partial clone would otherwise download each missing object in turn.
        let mut process = command
            .env("GIT_NO_LAZY_FETCH", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(not_started)?;
        Ok(Blobs { replies: process.stdout.take().map(BufReader::new), process })
    }
}

impl Blobs {
    /// `name` is an id, or `REVISION:./PATH`. None if there is no such file, or it is too large.
    pub fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        writeln!(self.process.stdin.as_mut().filter(|_| !name.contains('\n'))?, "{name}").ok()?;
        let replies = self.replies.as_mut()?;
        let mut header = String::new();
        replies.read_line(&mut header).ok()?;
        let [_, kind, size] = *header.split_whitespace().collect::<Vec<_>>() else { return None };
        let size: u64 = size.parse().ok()?;
        let mut with_line_end = replies.take(size + 1);
        if kind != "blob" || size > MAX_FILE_BYTES {
            std::io::copy(&mut with_line_end, &mut std::io::sink()).ok()?;
            return None;
        }
        let mut bytes = Vec::new();
        with_line_end.read_to_end(&mut bytes).ok()?;
        bytes.pop();
        Some(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Closing its pipes ends it.
        self.replies = None;
        let _ = self.process.wait();
    }
}
