//! Each file's wires, and what linking them all gives.

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_resolve::{Edge, FileId, Links, Wires};
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::text::Position;

use crate::symbols::PackedSymbols;
use crate::{Error, Graph, Result, SymbolId};

/// The uses that linking gives have positions from here on. `schema.sql` repeats it.
pub(crate) const FIRST_LINKED: u32 = 1 << 24;

/// Set while the links may not be those of the wires.
const UNLINKED: &str = "unlinked";

const ADD_STRAY: &str = "INSERT OR IGNORE INTO stray_requests VALUES (?, ?, ?)";

impl Graph {
    pub(crate) fn put_wires(&self, file: FileId, wires: &Wires) -> Result<()> {
        let sql = "SELECT data FROM wires WHERE file = ?";
        let before: Option<Vec<u8>> = self.one(sql, [file.0], |row| row.get(0))?;
        let encoded = (!wires.is_empty()).then(|| postcard::to_stdvec(wires)).transpose();
        let after = encoded.map_err(|_| Error::Unreadable("wires"))?;
        match &after {
            _ if before == after => return Ok(()),
            Some(data) => self.run("REPLACE INTO wires VALUES (?, ?)", (file.0, data))?,
            None => self.run("DELETE FROM wires WHERE file = ?", [file.0])?,
        }
        let before = before.and_then(|bytes| postcard::from_bytes::<Wires>(&bytes).ok());
        match before.and_then(|before| before.shifts_to(wires)) {
            Some(shifts) => self.shift_links(file, &shifts),
            None => self.unlink(),
        }
    }

    /// Most edits only move a file's requests and events, and linking all files again takes long.
    fn shift_links(&self, file: FileId, shifts: &[(Position, Position)]) -> Result<()> {
        let places =
            FxHashMap::from_iter(shifts.iter().map(|(old, new)| ((old.line, old.column), new)));
        let sql = "SELECT source, position, line, column FROM uses
                   WHERE source BETWEEN ? AND ? AND position >= 16777216";
        let uses: Vec<(SymbolId, u32, u32, u32)> =
            self.all(sql, SymbolId::range(file), |row| row.try_into())?;
        for (source, position, line, column) in uses {
            if let Some(at) = places.get(&(line, column)) {
                let sql = "UPDATE uses SET line = ?, column = ? WHERE source = ? AND position = ?";
                self.run(sql, (at.line, at.column, source, position))?;
            }
        }
        let lines = FxHashMap::from_iter(shifts.iter().map(|(old, new)| (old.line, new.line)));
        let sql = "DELETE FROM stray_requests WHERE source BETWEEN ? AND ? RETURNING *";
        let strays: Vec<(SymbolId, u32, bool)> =
            self.all(sql, SymbolId::range(file), |row| row.try_into())?;
        strays.into_iter().try_for_each(|(source, line, has_address)| {
            self.run(ADD_STRAY, (source, lines.get(&line).unwrap_or(&line), has_address))
        })
    }

    /// Has all files linked again, as they must be when routes have lost their full names.
    pub(crate) fn unlink(&self) -> Result<()> {
        self.set_meta(UNLINKED, &[])
    }

    pub fn needs_linking(&self) -> Result<bool> {
        Ok(self.meta(UNLINKED)?.is_some())
    }

    /// In the order of the files' paths.
    pub fn wires(&self) -> Result<Vec<(FileId, Wires)>> {
        let sql = "SELECT file, data FROM wires JOIN files ON id = file ORDER BY path";
        let rows = self.all(sql, [], |row| {
            Ok((FileId(row.get(0)?), postcard::from_bytes(row.get_ref(1)?.as_blob()?)))
        })?;
        let decoded = |(file, wires): (FileId, postcard::Result<Wires>)| {
            Ok((file, wires.map_err(|_| Error::Unreadable("wires"))?))
        };
        rows.into_iter().map(decoded).collect()
    }

    /// All but the names, for which there is [`Self::name_routes`].
    pub fn put_links(&self, links: &Links) -> Result<()> {
        self.put_linked_uses(&links.edges)?;
        self.run("DELETE FROM stray_requests", [])?;
        for stray in &links.strays {
            let row = (SymbolId::from(stray.source), stray.at.line, stray.has_address);
            self.run(ADD_STRAY, row)?;
        }
        self.run("DELETE FROM meta WHERE key = ?", [UNLINKED])
    }

    /// Gives the symbols at these indexes their full names. `hash` stands for all of those.
    pub fn name_routes(&self, file: FileId, names: &[(usize, &str)], hash: u64) -> Result<()> {
        let mut symbols = self.symbols(file)?;
        let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
        for &(index, name) in names {
            let ordinal = *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let symbol = symbols.get_mut(index).ok_or(Error::Unreadable("wires"))?;
            (symbol.name.qualified, symbol.name.ordinal) = (name.to_owned(), ordinal);
        }
        let packed = PackedSymbols::new(&symbols, &self.stored_nesting(file)?)?;
        self.delete_symbols(file)?;
        self.insert_symbols(file, &packed)?;
        self.run("UPDATE files SET routes = ? WHERE id = ?", (hash as i64, file.0))
    }

    /// The symbol and the line of each request whose address is not known, and perhaps of each whose
    /// address is that of no route.
    pub fn stray_requests(&self, with_addressed: bool) -> Result<Vec<(SymbolId, u32)>> {
        let sql = "SELECT source, line FROM stray_requests WHERE ? OR NOT has_address";
        self.all(sql, [with_addressed], |row| row.try_into())
    }

    /// The symbols that name any route, or make a request whose route is not known.
    pub fn requesters(&self) -> Result<Vec<SymbolId>> {
        let strays = "SELECT source FROM stray_requests";
        let mut sources: Vec<SymbolId> = self.all(strays, [], |row| row.get(0))?;
        let linked = "SELECT source, target FROM uses WHERE position >= 16777216";
        for (source, target) in self.all(linked, [], |row| <(SymbolId, SymbolId)>::try_from(row))? {
            sources.extend((self.kind_of(target)? == Some(SymbolKind::Route)).then_some(source));
        }
        sources.sort_unstable();
        sources.dedup();
        Ok(sources)
    }

    fn put_linked_uses(&self, edges: &[Edge]) -> Result<()> {
        type Row = (SymbolId, u32, SymbolId, u8, bool, u32, u32);
        let sql = "SELECT source, position, target, kind, exact, line, column FROM uses
                   WHERE position >= 16777216";
        let mut outdated: FxHashSet<Row> =
            self.all(sql, [], |row| row.try_into())?.into_iter().collect();
        let (mut counts, mut new) = (FxHashMap::default(), Vec::new());
        for edge in edges {
            let (source, Position { line, column }) = (SymbolId::from(edge.source), edge.at);
            let position = *counts.entry(source).and_modify(|it| *it += 1).or_insert(FIRST_LINKED);
            let row =
                (source, position, edge.target.into(), edge.kind as u8, edge.exact, line, column);
            new.extend((!outdated.remove(&row)).then_some(row));
        }
        for (source, position, ..) in outdated {
            self.run("DELETE FROM uses WHERE source = ? AND position = ?", (source, position))?;
        }
        let sql = "INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?, ?, NULL, 0, 1)";
        new.into_iter().try_for_each(|row| self.run(sql, row))
    }
}
