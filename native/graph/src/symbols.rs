//! Symbols.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, Value, ValueRef};
use rusqlite::{Row, ToSql};
use shadowgraph_resolve::{FileId, SymbolRef};
use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::nesting::{Nesting, WrittenBase};
use crate::packed::{pack, unpack};
use crate::{Error, Graph, Result, invalid};

/// Longer runs pack tighter, but reading one symbol means unpacking all of its run. So only a file
/// with very many symbols, which is likely a generated table, gets long ones.
const RUN_LENGTHS: RangeInclusive<usize> = 48..=1024;
const RUNS_PER_FILE: usize = 8;
/// Such tables can hold most of the names of a project. Other names are left as they are, since
/// every search by name reads them all.
const MAX_PLAIN_NAME_BYTES: usize = 200_000;
const WHAT: &str = "symbols";
const INDEX_BITS: u32 = 20;

/// Valid until the symbol's file is indexed again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(i64);

/// The index of the symbol that stands for a file's top level.
pub const TOP_LEVEL: usize = 0;

impl SymbolId {
    /// The most symbols that one file can have.
    pub const PER_FILE: usize = 1 << INDEX_BITS;

    /// Stands for a symbol that is not in the graph.
    pub const NONE: Self = Self(0);

    pub fn new(file: FileId, index: usize) -> Self {
        Self(i64::from(file.0) << INDEX_BITS | index as i64)
    }

    pub fn file(self) -> FileId {
        FileId((self.0 >> INDEX_BITS) as u32)
    }

    /// In its file's list of symbols.
    pub fn index(self) -> usize {
        self.0 as usize % Self::PER_FILE
    }

    pub fn is_top_level(self) -> bool {
        self.index() == TOP_LEVEL
    }

    pub(crate) fn json_list(ids: &[Self]) -> String {
        format!("{:?}", Vec::from_iter(ids.iter().map(|id| id.0)))
    }

    pub(crate) fn range(file: FileId) -> [Self; 2] {
        [Self::new(file, 0), Self::new(file, Self::PER_FILE - 1)]
    }
}

impl From<SymbolRef> for SymbolId {
    fn from(symbol: SymbolRef) -> Self {
        Self::new(symbol.file, symbol.index.0 as usize)
    }
}

impl ToSql for SymbolId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for SymbolId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

/// A file's symbols, as they are stored.
pub(crate) struct PackedSymbols {
    count: u32,
    run_length: usize,
    runs: Vec<Vec<u8>>,
    names: Value,
    nesting: Vec<u8>,
}

impl PackedSymbols {
    pub fn new(symbols: &[Symbol], nesting: &Nesting) -> Result<Self> {
        let mut names = String::new();
        for Symbol { name, .. } in symbols {
            names.extend([name.kind.into(), ":", name.qualified.replace('\0', " ").as_str(), "\0"]);
        }
        names.pop();
        let run_length =
            (symbols.len() / RUNS_PER_FILE).clamp(*RUN_LENGTHS.start(), *RUN_LENGTHS.end());
        let nesting = postcard::to_stdvec(nesting);
        Ok(Self {
            count: symbols.len() as u32,
            run_length,
            runs: symbols.chunks(run_length).map(|run| pack(run, WHAT)).collect::<Result<_>>()?,
            names: match names.len() > MAX_PLAIN_NAME_BYTES {
                true => Value::Blob(pack(&names, WHAT)?),
                false => Value::Text(names),
            },
            nesting: nesting.map_err(|_| Error::Unreadable(WHAT))?,
        })
    }
}

impl Graph {
    pub(crate) fn insert_symbols(&self, file: FileId, symbols: &PackedSymbols) -> Result<()> {
        for (number, run) in symbols.runs.iter().enumerate() {
            let first = SymbolId::new(file, number * symbols.run_length);
            self.run("INSERT INTO declarations VALUES (?, ?)", (first, run))?;
        }
        self.run("INSERT INTO names VALUES (?, ?)", (file.0, &symbols.names))?;
        self.run("INSERT INTO nestings VALUES (?, ?, ?)", (file.0, symbols.count, &symbols.nesting))
    }

    pub(crate) fn delete_symbols(&self, file: FileId) -> Result<()> {
        self.run("DELETE FROM declarations WHERE first BETWEEN ? AND ?", SymbolId::range(file))?;
        self.run("DELETE FROM names WHERE file = ?", [file.0])?;
        self.run("DELETE FROM nestings WHERE file = ?", [file.0])
    }

    pub fn symbols(&self, file: FileId) -> Result<Vec<Symbol>> {
        let sql = "SELECT first, data FROM declarations WHERE first BETWEEN ? AND ?";
        let mut symbols = Vec::new();
        for run in self.all(sql, SymbolId::range(file), Run::read)? {
            symbols.extend(run?.symbols);
        }
        // A damaged page can hide a row, and the notes on those symbols would seem orphaned.
        let sql = "SELECT symbols FROM nestings WHERE file = ?";
        let count: u32 = self.one(sql, [file.0], |row| row.get(0))?.unwrap_or_default();
        (symbols.len() == count as usize).then_some(symbols).ok_or(Error::Unreadable(WHAT))
    }

    pub fn symbol(&self, id: SymbolId) -> Result<Symbol> {
        self.run_with(id)?.get(id).cloned().ok_or(Error::Unreadable("an edge"))
    }

    fn run_with(&self, id: SymbolId) -> Result<Run> {
        let sql =
            "SELECT first, data FROM declarations WHERE first <= ? ORDER BY first DESC LIMIT 1";
        self.one(sql, [id], Run::read)?.ok_or(Error::Unreadable("an edge"))?
    }

    /// Whether it stands beside the product's code, but is only built for its tests.
    pub fn is_test_only(&self, symbol: SymbolId) -> Result<bool> {
        Ok(self.nesting(symbol.file())?.is_test_only(symbol.index()))
    }

    pub fn kind_of(&self, symbol: SymbolId) -> Result<Option<SymbolKind>> {
        Ok(self.nesting(symbol.file())?.kind(symbol.index()))
    }

    pub fn written_bases(&self, class: SymbolId) -> Result<Vec<WrittenBase>> {
        Ok(self.nesting(class.file())?.bases_of(class.index()).to_vec())
    }

    /// The function that is made of it, whether or not that names it.
    pub fn runner_of(&self, symbol: SymbolId) -> Result<Option<SymbolId>> {
        let runner = self.nesting(symbol.file())?.runner(symbol.index());
        Ok(runner.map(|index| SymbolId::new(symbol.file(), index)))
    }

    /// The symbols whose qualified name passes the test, less the files' top levels. Every such
    /// name must hold `part`, in any case of its ASCII letters.
    pub fn symbols_named(
        &self,
        part: &str,
        mut test: impl FnMut(&str) -> bool,
    ) -> Result<Vec<(SymbolId, Symbol)>> {
        let (part, mut folded, mut found) = (part.to_ascii_lowercase(), String::new(), Vec::new());
        self.all("SELECT file, names FROM names", [], |row| {
            let file = FileId(row.get(0)?);
            let names = match row.get_ref(1)? {
                ValueRef::Blob(packed) => {
                    Cow::Owned(unpack::<String>(packed, WHAT).map_err(|_| invalid(1))?)
                }
                plain => Cow::Borrowed(plain.as_str()?),
            };
            folded.replace_range(.., &names);
            folded.make_ascii_lowercase();
            if folded.contains(&part) {
                let passes = |name: &str| name.split_once(':').is_some_and(|(_, name)| test(name));
                let named = (0..).zip(names.split('\0').map(passes)).skip(1).filter(|each| each.1);
                found.extend(named.map(|(index, _)| SymbolId::new(file, index)));
            }
            Ok(())
        })?;
        let (mut symbols, mut run) =
            (Vec::new(), Run { first: SymbolId::NONE, symbols: Vec::new() });
        for id in found {
            if run.get(id).is_none() {
                run = self.run_with(id)?;
            }
            symbols.push((id, run.get(id).ok_or(Error::Unreadable(WHAT))?.clone()));
        }
        Ok(symbols)
    }

    /// Less the files' top levels.
    pub fn symbol_count(&self) -> Result<u32> {
        let sql = "SELECT coalesce(sum(symbols - 1), 0) FROM nestings";
        Ok(self.one(sql, [], |row| row.get(0))?.unwrap_or_default())
    }
}

/// Symbols that follow one another in a file, and are packed together.
struct Run {
    first: SymbolId,
    symbols: Vec<Symbol>,
}

impl Run {
    fn read(row: &Row) -> rusqlite::Result<Result<Self>> {
        let first = row.get(0)?;
        Ok(unpack(row.get_ref(1)?.as_blob()?, WHAT).map(|symbols| Self { first, symbols }))
    }

    fn get(&self, id: SymbolId) -> Option<&Symbol> {
        self.symbols.get(usize::try_from(id.0.checked_sub(self.first.0)?).ok()?)
    }
}
