//! What resolution may ask about the workspace.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shadowgraph_syntax::facts::Facts;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::core::budget::Budget;
use crate::{Digests, Language};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// Names one question, such as "which files declare `Open` in this package?". It is a short hash:
/// a collision costs some needless work, since every answer is checked against the facts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u64);

pub trait Index {
    fn facts(&self, file: FileId) -> &Facts;
    fn path(&self, file: FileId) -> &str;
    fn file_at(&self, path: &str) -> Option<FileId>;
    /// The files whose [`provided_keys`](crate::provided_keys) include this one, sorted by path.
    fn providers(&self, key: Key) -> Vec<FileId>;
    fn digests(&self) -> &Digests;
}

/// An [`Index`] that remembers what it was asked.
pub struct Lookup<'a> {
    index: &'a dyn Index,
    language: Language<'a>,
    /// None for work that is shared, and so must come out the same whoever does it.
    budget: Option<&'a Budget>,
    keys: RefCell<FxHashSet<Key>>,
    files: RefCell<FxHashSet<FileId>>,
    last_read: Cell<Option<(FileId, &'a Facts)>>,
}

impl FileId {
    /// The language's description of its built-in types.
    pub(crate) const PRELUDE: Self = Self(u32::MAX);
}

impl Key {
    const FOR_DIGEST: u64 = 1 << 47;

    pub fn new(parts: &[&str]) -> Self {
        let hash = parts.iter().fold(0, |seed, part| xxh3_64_with_seed(part.as_bytes(), seed));
        // With `FOR_DIGEST` that makes six bytes, which is what each is stored in.
        Self(hash >> 17)
    }

    /// Whether there is a file at this path, in any case and Unicode form.
    pub fn existence(path: &str) -> Self {
        let mut path: String = if path.is_ascii() { path.into() } else { path.nfc().collect() };
        path.make_ascii_lowercase();
        Self::new(&["exists", &path])
    }

    /// The interface of the file at this path.
    pub fn interface(path: &str) -> Self {
        Self::new(&["interface", path])
    }

    /// What the file at this path passes on from the files that it imports.
    pub fn digest(path: &str) -> Self {
        Self::new(&["digest", path])
    }

    /// Marks it as one that a file's digest depends on.
    pub(crate) fn for_digest(self) -> Self {
        Self(self.0 | Self::FOR_DIGEST)
    }

    /// The key itself, if this is one that a file's digest depends on.
    pub fn behind_digest(self) -> Option<Self> {
        (self.0 & Self::FOR_DIGEST != 0).then_some(Self(self.0 & !Self::FOR_DIGEST))
    }
}

impl<'a> Lookup<'a> {
    pub(crate) fn new(
        index: &'a dyn Index,
        language: Language<'a>,
        budget: Option<&'a Budget>,
    ) -> Self {
        Self {
            index,
            language,
            budget,
            keys: RefCell::default(),
            files: RefCell::default(),
            last_read: Cell::new(None),
        }
    }

    /// One whose questions are not counted as this one's.
    pub(crate) fn apart(&self) -> Self {
        Self::new(self.index, self.language, None)
    }

    pub(crate) fn digests(&self) -> &'a Digests {
        self.index.digests()
    }

    pub fn facts(&self, file: FileId) -> &'a Facts {
        if let Some(budget) = self.budget {
            budget.spend();
        }
        match self.last_read.get() {
            Some((last, facts)) if last == file => facts,
            _ if file == FileId::PRELUDE => self.language.prelude,
            _ => {
                self.files.borrow_mut().insert(file);
                let facts = self.index.facts(file);
                self.last_read.set(Some((file, facts)));
                facts
            }
        }
    }

    pub fn path(&self, file: FileId) -> &'a str {
        if file == FileId::PRELUDE { "" } else { self.index.path(file) }
    }

    /// Its extension may be in capitals.
    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.keys.borrow_mut().insert(Key::existence(path));
        self.index.file_at(path).or_else(|| {
            let mut capitals = path.to_owned();
            capitals[path.rfind('.')?..].make_ascii_uppercase();
            self.index.file_at(&capitals)
        })
    }

    pub fn providers(&self, key: Key) -> Vec<FileId> {
        self.keys.borrow_mut().insert(key);
        self.index.providers(key)
    }

    /// For a key that stands for something which was read from the facts.
    pub(crate) fn depend_on(&self, key: Key) {
        self.keys.borrow_mut().insert(key);
    }

    pub(crate) fn language(&self) -> Language<'a> {
        self.language
    }

    pub(crate) fn family(&self) -> &'a str {
        self.language.family
    }

    /// Sorted.
    pub(crate) fn consulted(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.keys.borrow().iter().copied().collect();
        keys.extend(self.files.borrow().iter().map(|&file| Key::interface(self.index.path(file))));
        keys.sort_unstable();
        keys
    }
}
