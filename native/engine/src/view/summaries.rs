//! A digest and a sketch of any file's text. Notes store these, so they must never change.

use rayon::prelude::*;
use shadowgraph_notes::{Digest, RepoPath};
use shadowgraph_syntax::text::{SourceText, stray_bytes};
use shadowgraph_syntax::{Fingerprint, Sketch};

use super::{Summary, View};
use crate::base::source::{self, Skip};
use crate::base::stamp;

pub fn file_summary(view: &View, path: &RepoPath) -> std::result::Result<Summary, Skip> {
    let Some(text) = view.buffer(path) else { return Ok(summarize(&view.bytes(path)?)) };
    if !text.as_str().contains(stray_bytes::is_stand_in) {
        return Ok(summarize(text.as_str().as_bytes()));
    }
    let is_the_same = |bytes: &Vec<u8>| SourceText::decode_lossy(bytes, false).as_ref() == Ok(text);
    let saved = view.bytes(path).ok().filter(is_the_same);
    Ok(summarize(&saved.unwrap_or_else(|| stray_bytes::encode(text.as_str()))))
}

/// The digest of a file that is not UTF-8 is of its bytes, which another checkout may have
/// given other line ends.
pub fn has_text(view: &View, path: &RepoPath, digest: Digest) -> std::result::Result<bool, Skip> {
    if file_summary(view, path)?.0 == digest {
        return Ok(true);
    }
    let text = view.text(path).ok();
    let Some(text) = text.filter(|it| it.as_str().contains(stray_bytes::is_stand_in)) else {
        return Ok(false);
    };
    let saved_with = |line_end| stray_bytes::encode(&text.as_str().replace('\n', line_end));
    Ok(["\n", "\r\n"].into_iter().any(|line_end| text_digest(&saved_with(line_end)) == digest))
}

pub fn text_digest(bytes: &[u8]) -> Digest {
    summarize(bytes).0
}

fn summarize(bytes: &[u8]) -> Summary {
    let text = SourceText::decode(bytes, false).ok();
    let content = text.as_ref().map_or(bytes, |text| text.as_str().trim_end().as_bytes());
    let words = content
        .split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    (Fingerprint::of(content).into(), Sketch::of_words(words))
}

/// Those of the files that can be read, as they are on disk.
pub fn saved_summaries<'p>(view: &View, files: Vec<&'p RepoPath>) -> Vec<(&'p RepoPath, Summary)> {
    let (root, mut known) = (&view.project.root, view.known.summaries.take());
    let summary = |path: &&RepoPath| {
        let absolute = root.join(path.as_str());
        let now = stamp::of(&absolute.symlink_metadata().ok()?);
        let kept = known.get(*path).copied().filter(|(then, _)| stamp::same(*then, now));
        kept.or_else(|| Some((now, summarize(&source::read(&absolute).ok()?))))
    };
    let read: Vec<_> = files.par_iter().map(summary).collect();
    let mut summaries = Vec::new();
    for (path, found) in files.into_iter().zip(read) {
        let Some((stamp, summary)) = found else { continue };
        known.insert(path.clone(), (stamp, summary));
        summaries.push((path, summary));
    }
    view.known.summaries.replace(known);
    summaries
}
