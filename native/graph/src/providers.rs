//! Which files provide each key.

use shadowgraph_resolve::{FileId, Key};

use crate::files::{decode_keys, encode_keys};
use crate::{Graph, Result};

const INSERT: &str = "INSERT INTO providers VALUES (?, ?)";
const DELETE: &str = "DELETE FROM providers WHERE key = ? AND file = ?";

/// Those of every key, in memory.
pub struct Providers {
    /// Sorted by key, and then by path.
    pairs: Vec<(Key, FileId)>,
    /// Keys are hashes, so ranges of one width each hold a few. This is where each range starts.
    starts: Vec<u32>,
    width: u64,
}

impl Providers {
    fn new(mut pairs: Vec<(Key, FileId)>) -> Self {
        pairs.sort_by_key(|&(key, _)| key);
        let width = pairs.last().map_or(0, |(last, _)| last.0 / pairs.len() as u64) + 1;
        let mut starts = Vec::new();
        for (position, (key, _)) in (0..).zip(&pairs) {
            starts.resize((key.0 / width) as usize + 1, position);
        }
        Self { pairs, starts, width }
    }

    /// Sorted by path.
    pub fn of(&self, key: Key) -> Vec<FileId> {
        let Some(&start) = self.starts.get((key.0 / self.width) as usize) else {
            return Vec::new();
        };
        let from = self.pairs[start as usize..].iter().skip_while(|(each, _)| *each < key);
        from.take_while(|(each, _)| *each == key).map(|&(_, file)| file).collect()
    }
}

impl Graph {
    pub fn providers(&self, key: Key) -> Result<Vec<FileId>> {
        self.all("SELECT file FROM providers WHERE key = ?", [key.0 as i64], |row| {
            row.get(0).map(FileId)
        })
    }

    /// Unlike [`Self::providers`], this also serves while the first index is being made.
    pub fn all_providers(&self) -> Result<Providers> {
        let mut all = Vec::new();
        let sql = "SELECT id, provides FROM files CROSS JOIN facts ON file = id ORDER BY path";
        self.all(sql, [], |row| {
            let file = FileId(row.get(0)?);
            all.extend(decode_keys(row.get_ref(1)?.as_blob()?).map(|key| (key, file)));
            Ok(())
        })?;
        Ok(Providers::new(all))
    }

    pub(crate) fn write_all_providers(&self) -> Result<()> {
        let mut insert = self.connection.prepare_cached(INSERT)?;
        for (key, file) in self.all_providers()?.pairs {
            insert.execute((key.0 as i64, file.0))?;
        }
        Ok(())
    }

    /// For a file whose facts stay as they are. The keys are sorted.
    pub fn renew_provided(&self, file: FileId, keys: &[Key]) -> Result<()> {
        let before = self.one("SELECT provides FROM facts WHERE file = ?", [file.0], |row| {
            Ok(Vec::from_iter(decode_keys(row.get_ref(0)?.as_blob()?)))
        })?;
        let Some(before) = before.filter(|before| before != keys) else { return Ok(()) };
        self.put_provided(file, &before, keys)?;
        self.run("UPDATE facts SET provides = ? WHERE file = ?", (encode_keys(keys), file.0))
    }

    /// Both lists are sorted. Returns the keys that are in only one.
    pub(crate) fn put_provided(
        &self,
        file: FileId,
        before: &[Key],
        after: &[Key],
    ) -> Result<Vec<Key>> {
        let (mut changed, is_kept_up) = (Vec::new(), !self.is_unfinished()?);
        for (keys, others, sql) in [(before, after, DELETE), (after, before, INSERT)] {
            for &key in keys.iter().filter(|key| others.binary_search(key).is_err()) {
                if is_kept_up {
                    self.run(sql, (key.0 as i64, file.0))?;
                }
                changed.push(key);
            }
        }
        Ok(changed)
    }
}
