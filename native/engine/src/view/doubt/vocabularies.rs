//! The words of each unread file, kept so that a search reads only the files that may have a name.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_syntax::text::SourceText;
use xxhash_rust::xxh3::xxh3_64;

use super::mentions::{Mention, words};
use super::unread::UnreadFile;
use crate::Result;
use crate::base::stamp;
use crate::project::memos::{self, Topic};
use crate::view::View;

type WordHash = [u8; 8];
/// Each word of a file's code, with the first line that it is on.
type Vocabulary = Vec<(WordHash, u32)>;

/// By a hash of each file's path, with its stamp.
#[derive(Default)]
pub(super) struct Vocabularies {
    known: FxHashMap<u64, (u64, Vocabulary)>,
}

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
}

impl Vocabularies {
    /// The names whose first word is in the file, where that first is. None if it cannot be read.
    pub fn first_mentions<'n>(
        &self,
        file: &UnreadFile,
        sought: &Sought<'n>,
    ) -> Option<Vec<Mention<'n>>> {
        let (_, words) = self.known.get(&key(file))?;
        let mentions = words.iter().flat_map(|&(word, line)| {
            sought.0.get(&word).into_iter().flatten().map(move |name| Mention {
                name,
                line,
                offset: 0,
            })
        });
        Some(mentions.collect())
    }

    /// Reads those of the files that have changed.
    pub fn of(view: &View, files: &[UnreadFile]) -> Result<Self> {
        if files.is_empty() {
            return Ok(Self::default());
        }
        let mut known: FxHashMap<u64, (u64, Vocabulary)> =
            memos::fetch(view.graph, Topic::Vocabularies)?.decode().unwrap_or_default();
        let root = &view.project.root;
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
        Ok(Self { known })
    }
}

fn key(file: &UnreadFile) -> u64 {
    stamp::of_text(file.path.as_str())
}

fn vocabulary(file: &UnreadFile, bytes: &[u8]) -> Vocabulary {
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
    first_lines.into_iter().map(|(word, line)| (hash(word), line)).collect()
}

fn hash(word: &str) -> WordHash {
    xxh3_64(word.as_bytes()).to_le_bytes()
}
