//! Code as it was when a note was confirmed, so that `diff` needs no commit of it.
//!
//! They are private, and kept apart from the cache, which each upgrade replaces.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::shadow_folder::{LOCAL, ShadowFolder};
use crate::{Error, Result};

const DATABASE: &str = ".shadow/local/excerpts.db";
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// The key of a confirmation, and its code.
pub type Excerpt = (String, String);

pub fn find(folder: &ShadowFolder, key: &str) -> Option<String> {
    let database = open(&folder.private(DATABASE).ok()?, OpenFlags::SQLITE_OPEN_READ_WRITE).ok()?;
    database.query_row("SELECT text FROM excerpts WHERE key = ?", [key], |row| row.get(0)).ok()
}

pub fn keep(folder: &ShadowFolder, excerpts: &[Excerpt]) -> Result<()> {
    if excerpts.is_empty() {
        return Ok(());
    }
    folder.create_folder(LOCAL)?;
    let path = folder.private(DATABASE)?;
    let mut kept = insert(&path, excerpts);
    let code = kept.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
    if matches!(code, Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt))
        && std::fs::remove_file(&path).is_ok()
    {
        kept = insert(&path, excerpts);
    }
    kept.map_err(|cause| {
        let message = format!("could not write {}: {cause}", folder.shown(DATABASE));
        Error::new("io", message, "Check that it can be written to.")
    })
}

/// Those that the first release kept in its cache, if that has this `identity` and so was made here.
pub fn in_old_cache(path: &Path, identity: &str) -> rusqlite::Result<Vec<Excerpt>> {
    let cache = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let mut rows = cache.prepare(
        "SELECT key, text FROM excerpts WHERE ? = (SELECT value FROM meta WHERE key = 'identity')",
    )?;
    rows.query_map([identity.as_bytes()], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
}

fn insert(path: &Path, excerpts: &[Excerpt]) -> rusqlite::Result<()> {
    let database = open(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    database.execute_batch(
        "BEGIN IMMEDIATE;
         CREATE TABLE IF NOT EXISTS excerpts (key TEXT PRIMARY KEY, text TEXT NOT NULL);",
    )?;
    let mut replace = database.prepare("REPLACE INTO excerpts VALUES (?, ?)")?;
    for (key, text) in excerpts {
        replace.execute([key, text])?;
    }
    database.execute_batch("COMMIT")
}

fn open(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let database = Connection::open_with_flags(path, flags)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    database.pragma_update(None, "trusted_schema", false)?;
    Ok(database)
}
