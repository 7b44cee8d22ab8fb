//! The cache: files, symbols and edges in SQLite, the traversals over them, and full-text search.
//!
//! Deleting it loses nothing: only [`excerpts`], a database apart, holds what cannot be worked out
//! again. The crate knows no notes and no language, and opens no file but those two and [`vectors`].

pub mod excerpts;
pub mod vectors;

mod database_file;
mod edges;
mod files;
mod first_index;
mod links;
mod loose_calls;
mod nesting;
mod packed;
mod passages;
mod providers;
mod resolutions;
mod search;
mod symbols;
mod traversal;
mod wires;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

pub use database_file::DatabaseFile;
pub use edges::{ImportRow, Use};
pub use files::{Contents, FileRecord};
pub use links::Link;
pub use nesting::WrittenBase;
pub use passages::{Origin, PassageHit, PassageRow};
pub use providers::Providers;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
pub use search::Document;
pub use symbols::{SymbolId, TOP_LEVEL};
pub use traversal::{Heading, Reached, Spot, Step, Walk};

/// Each build has a cache of its own, so none is ever migrated.
const SCHEMA: &str = include_str!("schema.sql");
/// Writers queue on a file lock first, so this only covers checkpoints and small writes.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

const DERIVED_TABLES: [&str; 21] = [
    "files",
    "facts",
    "providers",
    "consulted",
    "declarations",
    "names",
    "nestings",
    "imports",
    "uses",
    "relations",
    "fits",
    "roles",
    "loose_calls",
    "unresolved_calls",
    "wires",
    "stray_requests",
    "documents",
    "search",
    "origins",
    "passages",
    "passage_search",
];
const IDENTITY: &str = "identity";
const GENERATION: &str = "generation";

pub struct Graph {
    connection: Connection,
    recent: RefCell<links::Recent>,
}

/// Changes whenever the files, symbols or edges do, by whichever process.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Generation(u64);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),

    #[error("it holds {0} that cannot be read")]
    Unreadable(&'static str),
}

/// What an error says about the cache.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// Starting again from an empty cache would help.
    Damaged,
    /// Its disk is full, read-only or failing.
    Unwritable,
    /// Trying again later may help.
    Passing,
}

/// How a database's writes are kept from readers until they are whole.
#[derive(Clone, Copy)]
pub enum Journal {
    /// Nobody waits, but all must be on one machine.
    WriteAhead,
    /// Readers and the writer wait for each other.
    Rollback,
}

impl Error {
    pub fn trouble(&self) -> Trouble {
        use ErrorCode as Code;
        let code = match self {
            Self::Sqlite(error) => error.sqlite_error_code(),
            _ => None,
        };
        match code {
            Some(Code::DatabaseBusy | Code::DatabaseLocked | Code::OutOfMemory) => Trouble::Passing,
            Some(Code::DiskFull | Code::ReadOnly | Code::SystemIoFailure | Code::CannotOpen) => {
                Trouble::Unwritable
            }
            _ => Trouble::Damaged,
        }
    }
}

impl Graph {
    /// Opens a cache that is ready for use and belongs to `identity`. Writes nothing.
    pub fn open(path: &Path, identity: &str) -> Option<Self> {
        let flags = rusqlite::OpenFlags::default() - rusqlite::OpenFlags::SQLITE_OPEN_CREATE;
        let graph = Self::configure(Connection::open_with_flags(path, flags).ok()?).ok()?;
        graph.belongs_to(identity).then_some(graph)
    }

    /// The file must be empty. With none, the cache lasts as long as this value.
    pub fn create(file: Option<(&Path, Journal)>, identity: &str) -> Result<Self> {
        let connection =
            file.map_or_else(Connection::open_in_memory, |(path, _)| Connection::open(path))?;
        if let Some((_, Journal::WriteAhead)) = file {
            connection.pragma_update(None, "journal_mode", "WAL")?;
        }
        let graph = Self::configure(connection)?;
        graph.connection.execute_batch(&format!("BEGIN; {SCHEMA}"))?;
        graph.set_meta(IDENTITY, identity.as_bytes())?;
        graph.commit()?;
        Ok(graph)
    }

    /// One in memory that holds the same, or nothing if this one cannot be read just now.
    pub fn copy(&self) -> Result<Self> {
        let mut copy = Self::create(None, "")?;
        let step = Backup::new(&self.connection, &mut copy.connection).and_then(|it| it.step(-1));
        let is_whole = matches!(step, Ok(StepResult::Done));
        if is_whole { Ok(copy) } else { Self::create(None, "") }
    }

    fn configure(connection: Connection) -> Result<Self> {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        // Or else a statement is compiled again whenever a value that could alter its plan changes.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(64);
        // Without the check of cells, a page whose end was overwritten may read as having no rows.
        connection.execute_batch(
            "PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;
             PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 4000000; PRAGMA threads = 4;
             PRAGMA cell_size_check = ON;",
        )?;
        Ok(Self { connection, recent: RefCell::default() })
    }

    fn belongs_to(&self, identity: &str) -> bool {
        self.meta(IDENTITY).is_ok_and(|stored| stored.as_deref() == Some(identity.as_bytes()))
    }

    /// Starts a transaction, in which every read sees one state of the cache.
    pub fn begin(&self, to_write: bool) -> Result<Generation> {
        self.rollback();
        self.connection.execute_batch(if to_write { "BEGIN IMMEDIATE" } else { "BEGIN" })?;
        // The first read fixes the state that the transaction sees.
        let stored = self.meta(GENERATION)?.and_then(|bytes| bytes.try_into().ok());
        let generation = Generation(stored.map_or(0, u64::from_le_bytes));
        self.recent.borrow_mut().keep_only(generation);
        Ok(generation)
    }

    /// Must be part of any transaction that changes files, symbols or edges.
    pub fn advance(&self, from: Generation) -> Result<Generation> {
        let next = from.0.wrapping_add(1);
        self.set_meta(GENERATION, &next.to_le_bytes()).map(|()| Generation(next))
    }

    pub fn clear(&self) -> Result<()> {
        for table in DERIVED_TABLES {
            self.connection.execute(&format!("DELETE FROM {table}"), [])?;
        }
        // That brings back the indexes, if they were gone.
        self.finish_first_index()?;
        self.run("DELETE FROM meta WHERE key != ?", [IDENTITY])
    }

    pub fn commit(&self) -> Result<()> {
        Ok(self.connection.execute_batch("COMMIT")?)
    }

    /// For reading what the open transaction has changed, and for reading on after its rollback.
    pub fn forget_recent_links(&self) {
        self.recent.take();
    }

    /// Ends the open transaction, if there is one.
    pub fn rollback(&self) {
        if !self.connection.is_autocommit() {
            // If even this fails, the next statement reports why.
            let _ = self.connection.execute_batch("ROLLBACK");
        }
    }

    pub fn verify(&self) -> Result<()> {
        let verdict: String =
            self.connection.pragma_query_value(None, "quick_check", |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(Error::Unreadable("pages")) }
    }

    pub fn meta(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.one("SELECT value FROM meta WHERE key = ?", [key], |row| row.get(0))
    }

    pub fn set_meta(&self, key: &str, value: &[u8]) -> Result<()> {
        self.run("REPLACE INTO meta VALUES (?, ?)", (key, value))
    }

    /// For a value that is only worth keeping if that needs no waiting.
    pub fn set_meta_unless_busy(&self, key: &str, value: &[u8]) {
        let _ = self.connection.busy_timeout(Duration::ZERO);
        let _ = self.set_meta(key, value);
        let _ = self.connection.busy_timeout(BUSY_TIMEOUT);
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

/// For a column whose value is not one that this crate writes.
fn invalid(column: usize) -> rusqlite::Error {
    rusqlite::Error::InvalidColumnIndex(column)
}
