//! The words of each unread file, kept so that a search reads only the files that may have a name.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shadowgraph_syntax::text::SourceText;
use xxhash_rust::xxh3::xxh3_64;

use super::mentions::{Mention, words};
use super::unread::UnreadFile;
use crate::Result;
use crate::base::stamp;
use crate::project::memos::{self, Topic};
use crate::view::View;

/// Looking a word up among the entries costs about as much as going through this many.
const STEPS_OF_A_SEARCH: usize = 16;

type WordHash = [u8; 8];
/// A word of a file's code, and then the first line that it is on.
type Entry = [u8; 12];
/// For each file: a hash of its path, its stamp, and its entries in order. They are searched as
/// they are stored, since decoding them all would take longer.
type Stored<'s> = Vec<(u64, u64, &'s [u8])>;

/// Names by their first word.
pub(super) struct Sought<'n>(FxHashMap<WordHash, Vec<&'n str>>);

impl<'n> Sought<'n> {
    pub fn new(names: &[&'n str]) -> Self {
        let mut by_word: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &name in names {
            by_word.entry(hash(words(name).next().unwrap_or_default())).or_default().push(name);
        }
        Self(by_word)
    }

    /// For each file, the names whose first word is in it, where that first is. None if it cannot
    /// be read. Only the files that have changed are read.
    pub fn first_mentions(
        &self,
        view: &View,
        files: &[UnreadFile],
    ) -> Result<Vec<Option<Vec<Mention<'n>>>>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let memo = memos::fetch(view.graph, Topic::Vocabularies)?;
        let stored: Stored = memo.decode().unwrap_or_default();
        let known =
            FxHashMap::from_iter(stored.iter().map(|&(key, then, entries)| (key, (then, entries))));
        let root = &view.project.root;
        let current = |file: &UnreadFile| {
            let found = root.join(file.path.as_str()).symlink_metadata();
            let now = found.map_or(stamp::MISSING, |it| stamp::of(&it));
            let entries = match known.get(&key(file)) {
                Some(&(then, entries)) if stamp::same(then, now) => Cow::Borrowed(entries),
                _ => Cow::Owned(vocabulary(file, &file.read(root)?).into_flattened()),
            };
            Some((key(file), now, entries))
        };
        let all: Vec<_> = files.par_iter().map(current).collect();
        if all.iter().flatten().any(|(.., entries)| matches!(entries, Cow::Owned(_))) {
            let renewed = all.iter().flatten().map(|(key, now, entries)| (*key, *now, &**entries));
            view.known.memos.keep(Topic::Vocabularies, &Stored::from_iter(renewed));
        }
        Ok(all.iter().map(|each| Some(self.among(each.as_ref()?.2.as_chunks().0))).collect())
    }

    fn among(&self, entries: &[Entry]) -> Vec<Mention<'n>> {
        let mut mentions = Vec::new();
        let mut add = |&[word @ .., a, b, c, d]: &Entry| {
            let (names, line) = (self.0.get(&word), u32::from_le_bytes([a, b, c, d]));
            mentions.extend(names.into_iter().flatten().map(|&name| Mention {
                name,
                line,
                offset: 0,
            }));
        };
        if self.0.len() * STEPS_OF_A_SEARCH > entries.len() {
            entries.iter().for_each(add);
        } else {
            let find = |word: &WordHash| entries.binary_search_by(|it| it[..8].cmp(&word[..])).ok();
            self.0.keys().filter_map(find).for_each(|at| add(&entries[at]));
        }
        mentions
    }
}

fn key(file: &UnreadFile) -> u64 {
    stamp::of_text(file.path.as_str())
}

fn vocabulary(file: &UnreadFile, bytes: &[u8]) -> Vec<Entry> {
    let Ok(text) = SourceText::decode_lossy(bytes, false) else { return Vec::new() };
    let text = text.as_str();
    let parts = match file.other_language {
        Some(language) => language.code_in(text),
        None => std::iter::once(0..text.len()).collect(),
    };
    let (mut first_lines, mut line, mut counted) = (FxHashMap::default(), 1, 0);
    for part in parts {
        line += text[counted..part.start].matches('\n').count() as u32;
        counted = part.start;
        for (number, code) in (line..).zip(text[part].split('\n')) {
            words(code).for_each(|word| _ = first_lines.entry(word).or_insert(number));
        }
    }
    let entry = |(word, line): (&str, u32)| {
        let mut entry = Entry::default();
        entry[..8].copy_from_slice(&hash(word));
        entry[8..].copy_from_slice(&line.to_le_bytes());
        entry
    };
    let mut entries = Vec::from_iter(first_lines.into_iter().map(entry));
    entries.sort_unstable();
    entries
}

fn hash(word: &str) -> WordHash {
    xxh3_64(word.as_bytes()).to_le_bytes()
}
