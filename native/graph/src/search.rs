//! A full-text index with Porter stemming, over documents that are known by a hash of their content.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{BUSY_TIMEOUT, Graph, Result};

const DIGEST: &str = "search digest";
/// Enough for another search's update, but not for a whole workspace to be indexed.
const PATIENCE: Duration = Duration::from_secs(2);

/// Each field is words with spaces between them.
pub struct Document {
    pub title: String,
    pub names: String,
    pub text: String,
    pub paths: String,
}

impl Graph {
    /// Whether the index holds exactly the documents with these keys.
    pub fn has_documents(&self, keys: &[u64]) -> Result<bool> {
        Ok(self.meta(DIGEST)?.as_deref() == Some(&digest(keys)))
    }

    /// Starts a transaction to write in. False if the cache is read-only or stays busy.
    pub fn begin_if_free(&self) -> bool {
        let _ = self.connection.busy_timeout(PATIENCE);
        let began = self.begin(true).is_ok();
        let _ = self.connection.busy_timeout(BUSY_TIMEOUT);
        began
    }

    /// Makes the index hold these documents. `document` is asked, by position, only for new ones.
    pub fn set_documents(&self, keys: &[u64], document: impl Fn(usize) -> Document) -> Result<()> {
        let rows = self.all("SELECT key, id FROM documents", [], |row| {
            Ok((row.get::<_, i64>(0)? as u64, row.get::<_, i64>(1)?))
        })?;
        let mut outdated: FxHashMap<u64, i64> = rows.into_iter().collect();
        for (position, &key) in keys.iter().enumerate() {
            if outdated.remove(&key).is_none() {
                let Document { title, names, text, paths } = document(position);
                self.run("INSERT INTO documents (key) VALUES (?)", [key as i64])?;
                self.run(
                    "INSERT INTO search (rowid, title, names, text, paths) VALUES (?, ?, ?, ?, ?)",
                    (self.connection.last_insert_rowid(), title, names, text, paths),
                )?;
            }
        }
        for id in outdated.into_values() {
            self.run("DELETE FROM search WHERE rowid = ?", [id])?;
            self.run("DELETE FROM documents WHERE id = ?", [id])?;
        }
        self.set_meta(DIGEST, &digest(keys))
    }

    /// The key and the strength of each document that holds any of the phrases, which are plain text.
    pub fn search(&self, phrases: &[String]) -> Result<Vec<(u64, f64)>> {
        let quoted: Vec<String> =
            phrases.iter().map(|phrase| format!("\"{}\"", phrase.replace('"', "\"\""))).collect();
        let sql = "SELECT key, -bm25(search, 4.0, 3.0, 1.0, 0.5)
                   FROM search CROSS JOIN documents ON documents.id = search.rowid
                   WHERE search MATCH ?";
        self.all(sql, [quoted.join(" OR ")], |row| Ok((row.get::<_, i64>(0)? as u64, row.get(1)?)))
    }
}

fn digest(keys: &[u64]) -> [u8; 8] {
    keys.iter().fold(0, |sum: u64, key| sum.wrapping_add(*key)).to_le_bytes()
}
