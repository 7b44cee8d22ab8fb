//! The words of each unread file, kept so that a search reads only the files that may have a name.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::text::SourceText;
use xxhash_rust::xxh3::xxh3_64;

use super::mentions::words;
use super::unread::UnreadFile;
use crate::Result;
use crate::base::stamp;
use crate::project::memos::{self, Topic};
use crate::view::View;

/// Two words with the same one only cost a needless search.
type WordHash = [u8; 4];
/// By a hash of the file's path: its stamp, and the words of its code.
type Vocabularies = FxHashMap<u64, (u64, Vec<WordHash>)>;

/// Leaves out the files that are known to have none of the names.
pub(super) fn keep_candidates(
    view: &View,
    files: &mut Vec<UnreadFile>,
    names: &[&str],
) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let mut known: Vocabularies =
        memos::fetch(view.graph, Topic::Vocabularies)?.decode().unwrap_or_default();
    let (root, key) = (&view.project.root, |file: &UnreadFile| stamp::of_text(file.path.as_str()));
    let renew = |file: &UnreadFile| {
        let now = root
            .join(file.path.as_str())
            .symlink_metadata()
            .map_or(stamp::MISSING, |it| stamp::of(&it));
        let is_kept = known.get(&key(file)).is_some_and(|(then, _)| stamp::same(*then, now));
        (!is_kept)
            .then(|| (key(file), file.read(root).map(|bytes| (now, vocabulary(file, &bytes)))))
    };
    let mut has_changed = false;
    for (key, renewed) in files.par_iter().filter_map(renew).collect::<Vec<_>>() {
        has_changed |= known.remove(&key).is_some() || renewed.is_some();
        known.extend(renewed.map(|it| (key, it)));
    }
    if has_changed {
        let current: FxHashSet<u64> = files.iter().map(key).collect();
        known.retain(|key, _| current.contains(key));
        view.known.memos.keep(Topic::Vocabularies, &known);
    }
    let sought: FxHashSet<WordHash> =
        names.iter().filter_map(|it| words(it).next()).map(hash).collect();
    files.retain(|file| {
        known.get(&key(file)).is_none_or(|(_, words)| words.iter().any(|it| sought.contains(it)))
    });
    Ok(())
}

fn vocabulary(file: &UnreadFile, bytes: &[u8]) -> Vec<WordHash> {
    let Ok(text) = SourceText::decode_lossy(bytes, false) else { return Vec::new() };
    let text = text.as_str();
    let distinct: FxHashSet<&str> = match file.other_language {
        Some(language) => {
            language.code_in(text).into_iter().flat_map(|it| words(&text[it])).collect()
        }
        None => words(text).collect(),
    };
    distinct.into_iter().map(hash).collect()
}

fn hash(word: &str) -> WordHash {
    (xxh3_64(word.as_bytes()) as u32).to_le_bytes()
}
