//! Stores what resolution found. Rows that are as they were are left alone: each new one costs a
//! write somewhere else in an index, and most edits change few.

use std::hash::Hash;

use rusqlite::{Params, Row};
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_resolve::{Edge, FileId, Resolution, SymbolRef};

use crate::files::encode_keys;
use crate::{Graph, Result, SymbolId, Use};

impl Graph {
    pub fn put_resolution(&self, file: FileId, resolution: &Resolution) -> Result<()> {
        let Resolution { package, is_abandoned, consulted, .. } = resolution;
        let summary = (package, is_abandoned, file.0);
        self.run("UPDATE files SET package = ?, unresolved = ? WHERE id = ?", summary)?;
        self.run("REPLACE INTO consulted VALUES (?, ?)", (file.0, encode_keys(consulted)))?;
        self.put_uses(file, &resolution.edges)?;
        self.put_relations(file, resolution)?;
        self.put_wires(file, &resolution.wires)?;
        self.put_loose_calls(file, &resolution.loose_calls)?;

        self.run("DELETE FROM imports WHERE file = ?", [file.0])?;
        for (position, import) in (0..).zip(&resolution.imports) {
            let row = (
                file.0,
                position,
                import.line,
                &import.specifier,
                &import.item,
                &import.alias,
                import.origin as u8,
                import.file.map(|file| file.0),
            );
            self.run("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    fn put_uses(&self, file: FileId, edges: &[Edge]) -> Result<()> {
        let mut outdated = self.placed_uses_in(file)?;
        let mut counts: FxHashMap<SymbolId, u32> = FxHashMap::default();
        let prepare = |sql| self.connection.prepare_cached(sql);
        let mut replace = prepare("REPLACE INTO uses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut shift =
            prepare("UPDATE uses SET line = ?, column = ? WHERE source = ? AND position = ?")?;
        let mut edges = Vec::from_iter(edges);
        edges.sort_by_key(|edge| SymbolId::from(edge.source));
        for edge in edges {
            let Edge { kind, exact, at, ref spelling, is_callee, dispatches, .. } = *edge;
            let (source, target) = (SymbolId::from(edge.source), SymbolId::from(edge.target));
            let position = *counts.entry(source).and_modify(|count| *count += 1).or_default();
            let is_same = |old: &Use| {
                (old.target, old.kind, old.exact, &old.spelling, old.is_callee, old.dispatches)
                    == (target, kind, exact, spelling, is_callee, dispatches)
            };
            match outdated.remove(&(source, position)).filter(is_same) {
                Some(old) if old.at == at => continue,
                Some(_) => shift.execute((at.line, at.column, source, position)),
                None => replace.execute((
                    source, position, target, kind as u8, exact, at.line, at.column, spelling,
                    is_callee, dispatches,
                )),
            }?;
        }
        let delete = |key| self.run("DELETE FROM uses WHERE source = ? AND position = ?", key);
        outdated.into_keys().try_for_each(delete)
    }

    fn put_relations(&self, file: FileId, resolution: &Resolution) -> Result<()> {
        let id = |symbol: SymbolRef| SymbolId::from(symbol);
        let relations = resolution.relations.iter();
        self.put_rows(
            file,
            relations.map(|it| (file.0, id(it.source), id(it.target), it.kind as u8, it.exact)),
            [
                "SELECT * FROM relations WHERE file = ?",
                "INSERT INTO relations VALUES (?, ?, ?, ?, ?)",
                "DELETE FROM relations WHERE (file, source, target, kind, exact) = (?, ?, ?, ?, ?)",
            ],
        )?;
        self.put_rows(
            file,
            resolution.fits.iter().map(|it| (file.0, id(it.source), it.exact, it.role.id)),
            [
                "SELECT * FROM fits WHERE file = ?",
                "INSERT INTO fits VALUES (?, ?, ?, ?)",
                "DELETE FROM fits WHERE (file, source, exact, role) = (?, ?, ?, ?)",
            ],
        )?;
        let roles = resolution.roles.iter();
        self.put_rows(
            file,
            roles.flat_map(|role| role.targets.iter().map(|&it| (file.0, role.id, id(it)))),
            [
                "SELECT * FROM roles WHERE file = ?",
                "INSERT INTO roles VALUES (?, ?, ?)",
                "DELETE FROM roles WHERE (file, role, target) = (?, ?, ?)",
            ],
        )
    }

    /// Makes them all the rows that the file has in a table.
    fn put_rows<R>(
        &self,
        file: FileId,
        rows: impl Iterator<Item = R>,
        [select, insert, delete]: [&str; 3],
    ) -> Result<()>
    where
        R: Params + Eq + Hash + for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        let mut outdated =
            FxHashSet::from_iter(self.all(select, [file.0], |row| R::try_from(row))?);
        rows.filter(|row| !outdated.remove(row)).try_for_each(|row| self.run(insert, row))?;
        outdated.into_iter().try_for_each(|row| self.run(delete, row))
    }
}
