//! The first index is committed as it goes, so that one which is interrupted can be resumed. Until
//! it is finished, the cache is no whole graph, and only the indexer may read it.

use rustc_hash::FxHashSet;
use shadowgraph_resolve::FileId;

use crate::{Error, Graph, Result};

/// Holds the statements that make the indexes again.
const UNFINISHED: &str = "unfinished";

impl Graph {
    /// Building an index at the end is quicker, and packs it tighter, than keeping it up row by row.
    /// So the indexes go until then, and `providers` is left empty.
    pub fn start_first_index(&self) -> Result<()> {
        if self.is_unfinished()? {
            return Ok(());
        }
        let sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL";
        let mut statements = String::new();
        for (name, definition) in self.all(sql, [], |row| <(String, String)>::try_from(row))? {
            self.connection.execute(&format!("DROP INDEX {name}"), [])?;
            statements.extend([definition.as_str(), ";"]);
        }
        self.set_meta(UNFINISHED, statements.as_bytes())
    }

    pub fn is_unfinished(&self) -> Result<bool> {
        Ok(self.one("SELECT 1 FROM meta WHERE key = ?", [UNFINISHED], |_| Ok(()))?.is_some())
    }

    /// Does nothing if none was started.
    pub fn finish_first_index(&self) -> Result<()> {
        let Some(statements) = self.meta(UNFINISHED)? else { return Ok(()) };
        self.write_all_providers()?;
        let statements = String::from_utf8(statements).map_err(|_| Error::Unreadable("indexes"))?;
        self.connection.execute_batch(&statements)?;
        self.run("DELETE FROM meta WHERE key = ?", [UNFINISHED])
    }

    /// Commits, and goes on in a new transaction.
    pub fn keep_progress(&self) -> Result<()> {
        Ok(self.connection.execute_batch("COMMIT; BEGIN IMMEDIATE")?)
    }

    pub fn resolved_files(&self) -> Result<FxHashSet<FileId>> {
        let files = self.all("SELECT file FROM consulted", [], |row| row.get(0).map(FileId))?;
        Ok(files.into_iter().collect())
    }

    /// Takes it out of [`Self::resolved_files`].
    pub fn mark_unresolved(&self, file: FileId) -> Result<()> {
        self.run("DELETE FROM consulted WHERE file = ?", [file.0])
    }
}
