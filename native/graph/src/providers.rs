//! Which files provide each key.

use shadowgraph_resolve::{FileId, Key};

use crate::files::decode_keys;
use crate::{Graph, Result};

/// Those of every key, in memory.
pub struct Providers(Vec<(Key, FileId)>);

impl Providers {
    /// Sorted by path.
    pub fn of(&self, key: Key) -> Vec<FileId> {
        let from = &self.0[self.0.partition_point(|&(each, _)| each < key)..];
        from.iter().take_while(|(each, _)| *each == key).map(|&(_, file)| file).collect()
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
        all.sort_by_key(|&(key, _)| key);
        Ok(Providers(all))
    }

    pub(crate) fn write_all_providers(&self) -> Result<()> {
        let mut insert = self.connection.prepare_cached(INSERT)?;
        for (key, file) in self.all_providers()?.0 {
            insert.execute((key.0 as i64, file.0))?;
        }
        Ok(())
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

const INSERT: &str = "INSERT INTO providers VALUES (?, ?)";
const DELETE: &str = "DELETE FROM providers WHERE key = ? AND file = ?";
