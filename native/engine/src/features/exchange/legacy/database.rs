//! Reads the earlier ShadowGraph's SQLite file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use tempfile::TempDir;

use super::{Row, Rows};
use crate::api::FileProblem;
use crate::features::exchange::location::Location;

const HEADER: &[u8; 16] = b"SQLite format 3\0";
const TABLES: [(&str, &str); 3] = [("nodes", "node"), ("edges", "edge"), ("anchors", "anchor")];

type Failure = Box<dyn std::error::Error>;

pub fn has_database(path: &Path) -> bool {
    [path, &log_of(path)].into_iter().any(has_content)
}

pub fn is_database(file: &Location) -> bool {
    let mut start = [0; HEADER.len()];
    file.path.extension().is_some_and(|extension| extension == "db")
        || File::open(&file.path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
            && start == *HEADER
}

pub fn read_database(file: &Location) -> Result<Rows, FileProblem> {
    read_copy(&file.path).map_err(|cause| {
        file.problem(
            None,
            format!("it cannot be read as the earlier ShadowGraph's database: {cause}"),
            "Check the path. If the earlier ShadowGraph is running, close it and try again.",
        )
    })
}

/// Even to read a database, SQLite writes beside it, and it folds the log into it on closing.
fn read_copy(path: &Path) -> Result<Rows, Failure> {
    let folder = TempDir::new()?;
    let (copy, log) = (folder.path().join("copy.db"), log_of(path));
    let has_log = has_content(&log) && !log.is_symlink();
    if has_log && !has_content(path) {
        // SQLite discards the log of an empty file.
        Connection::open(&copy)?.execute_batch("PRAGMA journal_mode = WAL")?;
    } else {
        copy_content(path, &copy)?;
    }
    if has_log {
        copy_content(&log, &log_of(&copy))?;
    }
    let database = Connection::open(&copy)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    // A view could compute rows for ever.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    database.execute_batch("PRAGMA cell_size_check = ON")?;

    let mut rows = Rows::default();
    for (table, sort) in TABLES {
        let mut query = database.prepare(&format!("SELECT * FROM {table}"))?;
        let mut found = query.query([])?;
        while let Some(row) = found.next()? {
            if let Some(row) = Row::new(sort, |column| text(row.get_ref(column).ok()?)) {
                rows.add(row);
            }
        }
    }
    Ok(rows)
}

/// Without its permissions, since the copy must be writable.
fn copy_content(from: &Path, to: &Path) -> std::io::Result<u64> {
    std::io::copy(&mut File::open(from)?, &mut File::create(to)?)
}

fn text(value: ValueRef) -> Option<String> {
    match value {
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            Some(String::from_utf8_lossy(bytes).into())
        }
        ValueRef::Integer(number) => Some(number.to_string()),
        ValueRef::Real(_) | ValueRef::Null => None,
    }
}

fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn log_of(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}
