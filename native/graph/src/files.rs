//! Files, their facts, and what their edges depend on.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_resolve::{FileId, Key, Resolution};
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::nesting::Nesting;
use crate::packed::{pack, unpack};
use crate::symbols::PackedSymbols;
use crate::{Error, Graph, Result};

#[derive(Debug, Clone, PartialEq)]
pub struct FileRecord {
    pub id: FileId,
    pub path: String,
    pub language: String,
    /// The import path of its package.
    pub package: String,
    pub stamp: u64,
    pub content: u64,
    pub interface: u64,
    pub lines: u32,
    /// Whether its header says so.
    pub generated: bool,
    /// Why it is not indexed.
    pub skipped: Option<String>,
    /// The line of that reason, or else of its first syntax error.
    pub problem_line: Option<u32>,
    /// Whether its uses were too costly to resolve.
    pub unresolved: bool,
    /// A hash of the full names of its routes, which other files have a say in. 0 if it has none.
    pub routes: u64,
}

impl FileRecord {
    /// Changes whenever its symbols do.
    pub fn edition(&self) -> u64 {
        self.content ^ self.routes
    }
}

/// What is extracted from a file, encoded before the writer's lock is taken.
pub struct Contents {
    symbols: PackedSymbols,
    has_routes: bool,
    provides: Vec<Key>,
    facts: Vec<u8>,
}

impl Contents {
    pub fn new(symbols: &[Symbol], facts: &Facts, provides: Vec<Key>) -> Result<Self> {
        Ok(Self {
            symbols: PackedSymbols::new(symbols, &Nesting::of(symbols, facts))?,
            has_routes: symbols.iter().any(|symbol| symbol.name.kind == SymbolKind::Route),
            provides,
            facts: Graph::encode_facts(facts)?,
        })
    }
}

impl Graph {
    /// Sorted by path.
    pub fn files(&self) -> Result<Vec<FileRecord>> {
        self.all("SELECT * FROM files ORDER BY path", [], |row| {
            Ok(FileRecord {
                id: FileId(row.get(0)?),
                path: row.get(1)?,
                language: row.get(2)?,
                package: row.get(3)?,
                stamp: row.get::<_, i64>(4)? as u64,
                content: row.get::<_, i64>(5)? as u64,
                interface: row.get::<_, i64>(6)? as u64,
                lines: row.get(7)?,
                generated: row.get(8)?,
                skipped: row.get(9)?,
                problem_line: row.get(10)?,
                unresolved: row.get(11)?,
                routes: row.get::<_, i64>(12)? as u64,
            })
        })
    }

    /// Writes the record alone.
    pub fn put_file(&self, file: &FileRecord) -> Result<()> {
        let hashes = [file.stamp, file.content, file.interface].map(|hash| hash as i64);
        self.run(
            "REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                file.id.0,
                &file.path,
                &file.language,
                &file.package,
                hashes[0],
                hashes[1],
                hashes[2],
                file.lines,
                file.generated,
                &file.skipped,
                file.problem_line,
                file.unresolved,
                file.routes as i64,
            ),
        )
    }

    /// Replaces a file's symbols and facts. Returns the keys that it gained or lost by that. With
    /// contents, a new resolution must follow.
    pub fn put_contents(&self, file: FileId, contents: Option<&Contents>) -> Result<Vec<Key>> {
        let before = self.one("SELECT provides FROM facts WHERE file = ?", [file.0], |row| {
            row.get::<_, Vec<u8>>(0)
        })?;
        if before.is_some() {
            self.run("DELETE FROM facts WHERE file = ?", [file.0])?;
            self.delete_symbols(file)?;
        }
        if contents.is_none() {
            self.put_resolution(file, &Resolution::default())?;
            self.mark_unresolved(file)?;
        }
        let before: Vec<Key> = before.iter().flat_map(|bytes| decode_keys(bytes)).collect();
        let after = contents.map_or(&[][..], |contents| &contents.provides);
        let changed = self.put_provided(file, &before, after)?;
        if let Some(contents) = contents {
            self.run(
                "INSERT INTO facts VALUES (?, ?, ?)",
                (file.0, encode_keys(after), &contents.facts),
            )?;
            self.insert_symbols(file, &contents.symbols)?;
            if contents.has_routes {
                self.unlink()?;
            }
        }
        Ok(changed)
    }

    /// Returns the keys that it provided.
    pub fn remove_file(&self, file: FileId) -> Result<Vec<Key>> {
        self.run("DELETE FROM files WHERE id = ?", [file.0])?;
        self.put_contents(file, None)
    }

    /// Still encoded, so that [`Self::decode_facts`] can run without the connection.
    pub fn encoded_facts(&self, file: FileId) -> Result<Vec<u8>> {
        self.one("SELECT data FROM facts WHERE file = ?", [file.0], |row| row.get(0))?
            .ok_or(Error::Unreadable("facts"))
    }

    pub fn encode_facts(facts: &Facts) -> Result<Vec<u8>> {
        pack(facts, "facts")
    }

    pub fn decode_facts(encoded: &[u8]) -> Result<Facts> {
        unpack(encoded, "facts")
    }

    /// What the file's edges depended on when it was last resolved.
    pub fn consulted_by(&self, file: FileId) -> Result<Vec<Key>> {
        let keys = self.one("SELECT keys FROM consulted WHERE file = ?", [file.0], |row| {
            Ok(decode_keys(row.get_ref(0)?.as_blob()?).collect())
        })?;
        Ok(keys.unwrap_or_default())
    }

    /// The files whose edges depend on any of the keys, directly or through the digests of others.
    pub fn files_consulting(&self, keys: &FxHashSet<Key>) -> Result<Vec<FileId>> {
        let mut digests: FxHashMap<Key, Vec<FileId>> = FxHashMap::default();
        let mut found = self.files_with_key(|file, key| {
            key.behind_digest()
                .into_iter()
                .for_each(|it| digests.entry(it).or_default().push(file));
            keys.contains(&key)
        })?;
        let (mut pending, mut changed) =
            (Vec::from_iter(keys.iter().copied()), FxHashSet::default());
        while let Some(key) = pending.pop() {
            for file in digests.remove(&key).unwrap_or_default() {
                let sql = "SELECT path FROM files WHERE id = ?";
                let paths: Vec<String> = self.all(sql, [file.0], |row| row.get(0))?;
                let keys = paths.iter().map(|path| Key::digest(path));
                pending.extend(keys.filter(|key| changed.insert(*key)));
                found.push(file);
            }
        }
        if !changed.is_empty() {
            found.extend(self.files_with_key(|_, key| changed.contains(&key))?);
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The test sees every key of every file.
    fn files_with_key(&self, mut test: impl FnMut(FileId, Key) -> bool) -> Result<Vec<FileId>> {
        let matches = self.all("SELECT file, keys FROM consulted", [], |row| {
            let (file, keys) = (FileId(row.get(0)?), decode_keys(row.get_ref(1)?.as_blob()?));
            Ok((keys.filter(|key| test(file, *key)).count() > 0).then_some(file))
        })?;
        Ok(matches.into_iter().flatten().collect())
    }
}

const KEY_BYTES: usize = 6;

pub(crate) fn encode_keys(keys: &[Key]) -> Vec<u8> {
    keys.iter().flat_map(|key| key.0.to_le_bytes().into_iter().take(KEY_BYTES)).collect()
}

pub(crate) fn decode_keys(bytes: &[u8]) -> impl Iterator<Item = Key> {
    let decode =
        |chunk: &[u8]| Key(chunk.iter().rev().fold(0, |key, &byte| key << 8 | u64::from(byte)));
    bytes.chunks_exact(KEY_BYTES).map(decode)
}
