//! Gives an editor's text back the bytes that are not UTF-8, which the editor could not keep.

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::text::stray_bytes::{blurred, is_stand_in};
use similar::{Algorithm, DiffOp};

use crate::Workspace;
use crate::base::source;

/// Each line that has such bytes on disk, and has not been edited, is taken from there.
pub fn restore(workspace: &Workspace, path: &RepoPath, buffer: SourceText) -> SourceText {
    if buffer.as_str().is_ascii() {
        return buffer;
    }
    let language = workspace.project.languages.for_path(path.as_str());
    let bytes = source::read(&workspace.project.root.join(path.as_str()));
    match bytes.and_then(|bytes| source::decode_lossy(&bytes, language)) {
        Ok(saved) if saved.as_str().contains(is_stand_in) => merge(&buffer, &saved),
        _ => buffer,
    }
}

fn merge(buffer: &SourceText, saved: &SourceText) -> SourceText {
    // With no U+FFFD, the editor was told the file's encoding.
    let is_decoded = !buffer.as_str().contains(char::REPLACEMENT_CHARACTER);
    let looks = |lines: &[&str]| -> Vec<String> {
        let look = |line: &str| if is_decoded { ascii_part(line) } else { blurred(line).into() };
        lines.iter().map(|line| look(line.trim())).collect()
    };
    let [old, mut new] =
        [saved, buffer].map(|text| text.as_str().split('\n').collect::<Vec<&str>>());
    let mut restored = Vec::new();
    for step in similar::capture_diff_slices(Algorithm::Myers, &looks(&old), &looks(&new)) {
        let DiffOp::Equal { old_index, new_index, len } = step else { continue };
        for (then, at) in old[old_index..][..len].iter().zip(new_index..) {
            if then.contains(is_stand_in) {
                restored.push((at, new[at].replacen(new[at].trim(), then.trim(), 1)));
            }
        }
    }
    for (at, line) in &restored {
        new[*at] = line;
    }
    SourceText::new(&new.join("\n"))
}

/// Without what may be the second bytes of double-byte characters.
fn ascii_part(line: &str) -> String {
    static FOREIGN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[^\x00-\x7f][^\x00-\x3f]*").expect("the pattern is valid"));
    FOREIGN.replace_all(line, "\u{fffd}").into_owned()
}
