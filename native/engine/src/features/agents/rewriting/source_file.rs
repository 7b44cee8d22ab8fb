//! A source file that is about to be rewritten.

use std::ops::Range;
use std::path::PathBuf;

use shadowgraph_languages::Language;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::text::{self, SourceText, SpliceError};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::api::{Action, ErrorCode};
use crate::base::paths;
use crate::base::{atomic, source};
use crate::view::View;
use crate::{Error, Result};

pub(super) struct SourceFile {
    pub text: SourceText,
    path: RepoPath,
    absolute: PathBuf,
    bytes: Vec<u8>,
    coding_line: bool,
}

impl SourceFile {
    pub fn read(view: &View, path: &RepoPath, language: &Language) -> Result<Self> {
        let unreadable = |skip: source::Skip| refusal(path, skip.reason, "Edit it another way.");
        let bytes = view.bytes(path).map_err(unreadable)?;
        Ok(Self {
            text: source::decode(&bytes, Some(language)).map_err(unreadable)?,
            path: path.clone(),
            absolute: view.project.root.join(path.as_str()),
            bytes,
            coding_line: language.definition.coding_line,
        })
    }

    /// The file changes at once or not at all, and only if it still is as it was read.
    pub fn replace(&self, range: Range<usize>, replacement: &str) -> Result<()> {
        let bytes = self
            .spliced(range, replacement)
            .map_err(|cause| refusal(&self.path, cause, "Write unusual characters as escapes."))?;
        let failed = |cause| Error::io(format_args!("write {}", self.path), &cause);
        let metadata = self.absolute.metadata().map_err(failed)?;
        if metadata.permissions().readonly() {
            return Err(refusal(&self.path, "it is read-only", "Ask whether it may be changed."));
        }
        let folder = self.absolute.parent().unwrap_or(&self.absolute);
        let mut staged = atomic::stage(folder, &bytes, Some(&metadata)).map_err(failed)?;
        // Whoever has the file open may be changing it, so each try looks again.
        let put =
            || self.is_as_read().then(|| atomic::put(&mut staged, &self.absolute)).transpose();
        atomic::once_free(put).map_err(failed)?.ok_or_else(|| changed(&self.path))?;
        atomic::sync_folder(folder);
        Ok(())
    }

    /// Only the lines that differ are written anew, so the others keep their bytes and line ends.
    fn spliced(
        &self,
        range: Range<usize>,
        replacement: &str,
    ) -> std::result::Result<Vec<u8>, SpliceError> {
        let old: Vec<&str> = self.text.as_str()[range.clone()].split_inclusive('\n').collect();
        let new: Vec<&str> = replacement.split_inclusive('\n').collect();
        let offset =
            |line: usize| range.start + old[..line].iter().copied().map(str::len).sum::<usize>();
        let (mut bytes, mut line, mut changes) = (self.bytes.clone(), 0, Vec::new());
        for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let end = line + step.old_range().len();
            if step.tag() != DiffTag::Equal {
                changes.push((offset(line)..offset(end), new[step.new_range()].concat()));
            }
            line = end;
        }
        for (lines, text) in changes.into_iter().rev() {
            bytes = text::splice(&bytes, self.coding_line, lines, &text)?;
        }
        Ok(bytes)
    }

    fn is_as_read(&self) -> bool {
        paths::is_plain_file(&self.absolute)
            && source::read(&self.absolute).is_ok_and(|now| now == self.bytes)
    }
}

pub(super) fn changed(what: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorCode::Changed,
        format!("{what} has changed since it was read, so nothing was written"),
        Action::ReadCode,
    )
}

fn refusal(path: &RepoPath, reason: impl std::fmt::Display, hint: &str) -> Error {
    Error::new(ErrorCode::CannotWrite, format!("{path} was not changed, because {reason}"), hint)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::Workspace;

    #[test]
    fn a_write_between_reading_and_renaming_is_not_lost() {
        let folder = tempfile::tempdir().unwrap();
        let (on_disk, path) = (folder.path().join("a.py"), RepoPath::new("a.py").unwrap());
        fs::write(&on_disk, "x = 1\n").unwrap();
        let mut workspace = Workspace::open(folder.path(), crate::tests::OPTIONS).unwrap();
        let read = |view: &View| SourceFile::read(view, &path, view.language(&path).unwrap());
        let file = workspace.query(|view, _| read(view)).unwrap();

        fs::write(&on_disk, "x = 2\n").unwrap();
        assert_eq!(file.replace(0..5, "x = 3").unwrap_err().code(), ErrorCode::Changed);
        assert_eq!(fs::read_to_string(&on_disk).unwrap(), "x = 2\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "a.py and .shadow");
    }
}
