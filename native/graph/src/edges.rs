//! Reads what resolution found: uses, relations and imports.

use rusqlite::Row;
use rustc_hash::FxHashMap;
use shadowgraph_resolve::{EdgeKind, FileId, ImportRecord, Origin};
use shadowgraph_syntax::text::Position;

use crate::wires::FIRST_LINKED;
use crate::{Graph, Result, SymbolId, invalid};

/// A stored edge. See [`shadowgraph_resolve::Edge`].
#[derive(Debug, Clone, PartialEq)]
pub struct Use {
    pub source: SymbolId,
    pub target: SymbolId,
    pub kind: EdgeKind,
    pub exact: bool,
    /// In the source's file. A relation has line 0.
    pub at: Position,
    pub spelling: Option<String>,
    pub is_callee: bool,
    pub dispatches: bool,
}

pub struct ImportRow {
    pub from: FileId,
    pub import: ImportRecord,
}

macro_rules! uses_where {
    ($condition:literal) => {
        concat!("SELECT source, target, kind, exact, line, column, spelling, is_callee, dispatches, position FROM uses WHERE ", $condition)
    };
}

macro_rules! relations_where {
    ($condition:literal) => {
        concat!(
            "SELECT source, target, kind, max(exact), 0, 0, NULL, 0, 0 FROM (
                 SELECT source, target, kind, exact FROM relations WHERE ",
            $condition,
            " UNION ALL SELECT source, target, 5, exact FROM fits JOIN roles USING (role) WHERE ",
            $condition,
            ") GROUP BY source, target, kind"
        )
    };
}

impl Graph {
    pub fn uses_in(&self, file: FileId) -> Result<Vec<Use>> {
        self.all(
            uses_where!("source BETWEEN ? AND ? ORDER BY line, column, source, position"),
            SymbolId::range(file),
            read_use,
        )
    }

    pub(crate) fn placed_uses_in(&self, file: FileId) -> Result<FxHashMap<(SymbolId, u32), Use>> {
        let sql = uses_where!("source BETWEEN ? AND ? AND position < ?");
        let [first, last] = SymbolId::range(file);
        let read = |row: &Row| Ok(((row.get(0)?, row.get(9)?), read_use(row)?));
        Ok(self.all(sql, (first, last, FIRST_LINKED), read)?.into_iter().collect())
    }

    pub(crate) fn line_of_use(&self, source: SymbolId, position: u32) -> Result<Option<u32>> {
        let sql = "SELECT line FROM uses WHERE source = ? AND position = ?";
        Ok(self.one(sql, (source, position), |row| row.get(0))?.filter(|&line| line > 0))
    }

    pub fn uses_by(&self, source: SymbolId) -> Result<Vec<Use>> {
        self.all(uses_where!("source = ?"), [source], read_use)
    }

    pub fn uses_of(&self, target: SymbolId) -> Result<Vec<Use>> {
        self.all(uses_where!("target = ?"), [target], read_use)
    }

    /// The types that say that they extend or implement this one.
    pub(crate) fn subtypes(&self, target: SymbolId) -> Result<Vec<Use>> {
        let kinds = (target, EdgeKind::Extends as u8, EdgeKind::Implements as u8);
        self.all(uses_where!("target = ? AND kind IN (?, ?)"), kinds, read_use)
    }

    /// What the symbol overrides or implements, without saying so.
    pub fn relations_from(&self, source: SymbolId) -> Result<Vec<Use>> {
        self.all(relations_where!("source = ?1"), [source], read_use)
    }

    pub fn relations_to(&self, target: SymbolId) -> Result<Vec<Use>> {
        self.all(relations_where!("target = ?1"), [target], read_use)
    }

    pub fn imports(&self) -> Result<Vec<ImportRow>> {
        self.all("SELECT * FROM imports", [], read_import)
    }

    /// Each file, with each that it imports or takes a name from.
    pub fn imported_files(&self) -> Result<Vec<(FileId, FileId)>> {
        let sql = "SELECT file, target FROM imports WHERE target IS NOT NULL
                   UNION SELECT source / ?2, target / ?2 FROM uses WHERE kind = ?1";
        let params = (EdgeKind::Imports as u8, SymbolId::PER_FILE as u32);
        self.all(sql, params, |row| Ok((FileId(row.get(0)?), FileId(row.get(1)?))))
    }

    /// All that lead to no file, but those of the standard library.
    pub fn imports_without_file(&self) -> Result<Vec<ImportRow>> {
        let sql = "SELECT * FROM imports WHERE target IS NULL AND origin != ?";
        self.all(sql, [Origin::Standard as u8], read_import)
    }

    pub fn imports_of(&self, file: FileId) -> Result<Vec<ImportRow>> {
        self.all("SELECT * FROM imports WHERE file = ?", [file.0], read_import)
    }

    /// For each symbol that has any: how many others use it, in the files that `counts`.
    pub fn dependent_counts(
        &self,
        counts: impl Fn(SymbolId) -> Result<bool>,
    ) -> Result<FxHashMap<SymbolId, u32>> {
        let mut totals = FxHashMap::default();
        let sql = "SELECT DISTINCT source, target FROM uses WHERE kind != ? AND source != target";
        let read = |row: &Row| Ok((row.get(0)?, row.get(1)?));
        for (source, target) in self.all(sql, [EdgeKind::Imports as u8], read)? {
            if counts(source)? {
                *totals.entry(target).or_default() += 1;
            }
        }
        Ok(totals)
    }

    pub fn edge_count(&self) -> Result<u32> {
        // Many sources fit the same roles, so the targets of each set of roles are counted once.
        let sql = "
            WITH sets AS (SELECT json_group_array(role) AS ids FROM fits GROUP BY file, source, exact),
            shared AS (SELECT ids, count(*) AS sources FROM sets GROUP BY ids)
            SELECT (SELECT count(*) FROM uses) + (SELECT count(*) FROM relations) + (
                SELECT coalesce(sum(sources * (
                    SELECT count(DISTINCT target) FROM json_each(ids) CROSS JOIN roles ON role = value
                )), 0) FROM shared
            )";
        let count: Option<i64> = self.one(sql, [], |row| row.get(0))?;
        Ok(count.unwrap_or_default().try_into().unwrap_or(u32::MAX))
    }
}

fn read_import(row: &Row) -> rusqlite::Result<ImportRow> {
    let origins = [Origin::Local, Origin::Standard, Origin::External];
    let import = ImportRecord {
        line: row.get(2)?,
        specifier: row.get(3)?,
        item: row.get(4)?,
        alias: row.get(5)?,
        origin: *origins.get(usize::from(row.get::<_, u8>(6)?)).ok_or(invalid(6))?,
        file: row.get::<_, Option<_>>(7)?.map(FileId),
    };
    Ok(ImportRow { from: FileId(row.get(0)?), import })
}

pub(crate) fn edge_kind(row: &Row, column: usize) -> rusqlite::Result<EdgeKind> {
    use EdgeKind::{
        Calls, Extends, Implements, Imports, Instantiates, Overrides, References, Requests,
    };
    let kinds =
        [Calls, Instantiates, References, Imports, Extends, Implements, Overrides, Requests];
    kinds.get(usize::from(row.get::<_, u8>(column)?)).copied().ok_or(invalid(column))
}

fn read_use(row: &Row) -> rusqlite::Result<Use> {
    Ok(Use {
        source: row.get(0)?,
        target: row.get(1)?,
        kind: edge_kind(row, 2)?,
        exact: row.get(3)?,
        at: Position { line: row.get(4)?, column: row.get(5)? },
        spelling: row.get(6)?,
        is_callee: row.get(7)?,
        dispatches: row.get(8)?,
    })
}
