//! The edges that walks follow. They are read for many symbols at once, and kept until the graph
//! changes.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shadowgraph_resolve::{EdgeKind, FileId, LooseCall};

use crate::edges::edge_kind;
use crate::nesting::Nesting;
use crate::{Error, Generation, Graph, Result, SymbolId};

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Link {
    pub other: SymbolId,
    pub kind: EdgeKind,
    pub exact: bool,
    pub dispatches: bool,
    /// Among the uses of its source. None for a relation.
    pub(crate) position: Option<u32>,
}

impl Link {
    /// Whether it is an override or the like, which no token spells out.
    pub fn is_relation(&self) -> bool {
        self.position.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Links {
    /// The uses of a symbol, and what overrides or implements it.
    Inbound,
    /// What it overrides or implements.
    Bases,
    /// Its uses alone.
    Uses,
}

#[derive(Default)]
pub(crate) struct Recent {
    generation: Generation,
    /// None where there are none.
    links: FxHashMap<(SymbolId, Links), Option<Arc<[Link]>>>,
    pub below: FxHashMap<SymbolId, Vec<(SymbolId, bool)>>,
    nestings: FxHashMap<FileId, Arc<Nesting>>,
    pub loose_calls: FxHashMap<FileId, Arc<[LooseCall]>>,
}

impl Recent {
    pub fn keep_only(&mut self, generation: Generation) {
        if self.generation != generation {
            *self = Self { generation, ..Self::default() };
        }
    }
}

impl Links {
    /// Each takes a JSON list of symbols.
    fn queries(self) -> &'static [&'static str] {
        match self {
            Self::Inbound => &[
                "SELECT target, source, kind, exact, dispatches, position
                 FROM json_each(?) CROSS JOIN uses ON target = value",
                "SELECT target, source, kind, exact, 0, NULL
                 FROM json_each(?) CROSS JOIN relations ON target = value",
                "SELECT target, source, 5, exact, 0, NULL
                 FROM json_each(?) CROSS JOIN roles ON target = value CROSS JOIN fits USING (role)",
            ],
            Self::Bases => &[
                "SELECT source, target, kind, exact, 0, NULL
                 FROM json_each(?) CROSS JOIN relations ON source = value",
                "SELECT source, target, 5, exact, 0, NULL
                 FROM json_each(?) CROSS JOIN fits ON source = value CROSS JOIN roles USING (role)",
            ],
            Self::Uses => &["SELECT target, source, kind, exact, dispatches, position
                 FROM json_each(?) CROSS JOIN uses ON target = value"],
        }
    }
}

impl Graph {
    /// The uses of the symbol, and what overrides or implements it.
    pub fn inbound(&self, symbol: SymbolId) -> Result<Arc<[Link]>> {
        Ok(self.links(Links::Inbound, symbol)?.unwrap_or_default())
    }

    /// Only the uses, which saves reading what may be thousands of implementations.
    pub fn written_inbound(&self, symbol: SymbolId) -> Result<impl Iterator<Item = Link> + use<>> {
        let known = self.recent.borrow().links.get(&(symbol, Links::Inbound)).cloned();
        let links = known.map_or_else(|| self.links(Links::Uses, symbol), Ok)?.unwrap_or_default();
        Ok((0..links.len()).map(move |at| links[at]).filter(|link| !link.is_relation()))
    }

    /// Saves [`Self::links`] a query for each.
    pub(crate) fn prefetch(&self, which: Links, symbols: &[SymbolId]) -> Result<()> {
        let known = &mut self.recent.borrow_mut().links;
        let mut wanted: Vec<SymbolId> =
            symbols.iter().copied().filter(|&each| !known.contains_key(&(each, which))).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        wanted.sort_unstable();
        wanted.dedup();
        let list = SymbolId::json_list(&wanted);
        let mut found: FxHashMap<SymbolId, Vec<Link>> = FxHashMap::default();
        for sql in which.queries() {
            self.all(sql, [&list], |row| {
                found.entry(row.get(0)?).or_default().push(Link {
                    other: row.get(1)?,
                    kind: edge_kind(row, 2)?,
                    exact: row.get(3)?,
                    dispatches: row.get(4)?,
                    position: row.get(5)?,
                });
                Ok(())
            })?;
        }
        known.extend(
            wanted.into_iter().map(|each| ((each, which), found.remove(&each).map(Arc::from))),
        );
        Ok(())
    }

    /// A relation that several files imply is listed for each.
    pub(crate) fn links(&self, which: Links, symbol: SymbolId) -> Result<Option<Arc<[Link]>>> {
        let known = || self.recent.borrow().links.get(&(symbol, which)).cloned();
        match known() {
            Some(links) => Ok(links),
            None => self.prefetch(which, &[symbol]).map(|()| known().flatten()),
        }
    }

    pub(crate) fn nesting(&self, file: FileId) -> Result<Arc<Nesting>> {
        if let Some(known) = self.recent.borrow().nestings.get(&file) {
            return Ok(known.clone());
        }
        let nesting = Arc::new(self.stored_nesting(file)?);
        self.recent.borrow_mut().nestings.insert(file, nesting.clone());
        Ok(nesting)
    }

    pub(crate) fn stored_nesting(&self, file: FileId) -> Result<Nesting> {
        let stored = self.one("SELECT data FROM nestings WHERE file = ?", [file.0], |row| {
            Ok(postcard::from_bytes(row.get_ref(0)?.as_blob()?))
        })?;
        Ok(stored.transpose().map_err(|_| Error::Unreadable("symbols"))?.unwrap_or_default())
    }
}
