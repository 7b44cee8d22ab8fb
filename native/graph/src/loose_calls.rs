//! Calls into libraries, and calls whose target is not known.

use std::sync::Arc;

use shadowgraph_resolve::{FileId, LooseCall};

use crate::packed::{pack, unpack};
use crate::{Graph, Result, SymbolId};

const WHAT: &str = "calls";

impl Graph {
    pub(crate) fn put_loose_calls(&self, file: FileId, calls: &[LooseCall]) -> Result<()> {
        let mut calls = Vec::from_iter(calls);
        calls.sort_by_key(|call| call.source);
        let source = |call: &LooseCall| SymbolId::new(file, call.source.0 as usize);
        let prepare = |sql| self.connection.prepare_cached(sql);
        let mut delete = prepare("DELETE FROM unresolved_calls WHERE name = ? AND source = ?")?;
        for call in self.loose_calls_in(file)?.iter().filter(|call| !call.external) {
            delete.execute((&call.name, source(call)))?;
        }
        let mut insert = prepare("INSERT INTO unresolved_calls VALUES (?, ?, ?, ?, ?)")?;
        for (position, call) in (0..).zip(&calls).filter(|(_, call)| !call.external) {
            insert.execute((
                &call.name,
                source(call),
                position,
                call.at.line,
                call.is_handed_on,
            ))?;
        }
        self.recent.borrow_mut().loose_calls.remove(&file);
        match calls.is_empty() {
            true => self.run("DELETE FROM loose_calls WHERE file = ?", [file.0]),
            false => {
                self.run("REPLACE INTO loose_calls VALUES (?, ?)", (file.0, pack(&calls, WHAT)?))
            }
        }
    }

    /// The symbol's calls into libraries, and those whose target is not known.
    pub fn loose_calls_by(&self, source: SymbolId) -> Result<Vec<LooseCall>> {
        let known = self.recent.borrow().loose_calls.get(&source.file()).cloned();
        let all = known.map_or_else(|| self.loose_calls_in(source.file()).map(Arc::from), Ok)?;
        self.recent.borrow_mut().loose_calls.insert(source.file(), all.clone());
        let index = |call: &LooseCall| call.source.0 as usize;
        let from = &all[all.partition_point(|call| index(call) < source.index())..];
        let own = from.iter().take_while(|call| index(call) == source.index());
        Ok(own.filter(|call| call.external || !call.is_handed_on).cloned().collect())
    }

    /// Those of a whole file, by symbol, with the reads of members that may be getters.
    pub fn loose_calls_in(&self, file: FileId) -> Result<Vec<LooseCall>> {
        let sql = "SELECT data FROM loose_calls WHERE file = ?";
        let calls = self.one(sql, [file.0], |row| Ok(unpack(row.get_ref(0)?.as_blob()?, WHAT)))?;
        calls.unwrap_or(Ok(Vec::new()))
    }

    /// For each call of that name whose target is not known, and perhaps each read of such a member:
    /// the symbol in which it stands, and the line.
    pub fn unresolved_uses(&self, name: &str, with_reads: bool) -> Result<Vec<(SymbolId, u32)>> {
        let sql = "SELECT source, line FROM unresolved_calls WHERE name = ? AND (? OR NOT handed)";
        self.all(sql, (name, with_reads), |row| row.try_into())
    }
}
