//! A database of its own, for code as it was when a note was confirmed. Unlike the cache, it outlasts
//! upgrades.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::{BUSY_TIMEOUT, DatabaseFile, IDENTITY, Result};

/// The key of a confirmation, and its code.
pub type Excerpt = (String, String);

pub fn find(database: DatabaseFile, key: &str) -> Result<String> {
    let database = open(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    Ok(database.query_row("SELECT text FROM excerpts WHERE key = ?", [key], |row| row.get(0))?)
}

pub fn insert(database: DatabaseFile, excerpts: &[Excerpt]) -> Result<()> {
    let database =
        open(database, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    database.execute_batch(
        "BEGIN IMMEDIATE;
         CREATE TABLE IF NOT EXISTS excerpts (key TEXT PRIMARY KEY, text TEXT NOT NULL);",
    )?;
    let mut replace = database.prepare("REPLACE INTO excerpts VALUES (?, ?)")?;
    for (key, text) in excerpts {
        replace.execute([key, text])?;
    }
    Ok(database.execute_batch("COMMIT")?)
}

/// Those that the first release kept in its cache, if that belongs to `identity`.
pub fn in_old_cache(cache: &Path, identity: &str) -> Result<Vec<Excerpt>> {
    let cache =
        open(DatabaseFile { path: cache, has_locks: true }, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let mut rows = cache.prepare(
        "SELECT key, text FROM excerpts WHERE ? = (SELECT value FROM meta WHERE key = ?)",
    )?;
    let rows =
        rows.query_map((identity.as_bytes(), IDENTITY), |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

fn open(file: DatabaseFile, flags: OpenFlags) -> Result<Connection> {
    let database = file.open(flags)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    database.pragma_update(None, "trusted_schema", false)?;
    Ok(database)
}
