//! What resolving a file gives.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shadowgraph_syntax::facts::SymbolIndex;
use shadowgraph_syntax::text::Position;
use xxhash_rust::xxh3::xxh3_64;

use crate::{FileId, Key, Wires};

/// Of one file. More than three million lines of real code have together.
const MAX_EDGES: usize = 2_000_000;

#[derive(Debug, Default)]
pub struct Resolution {
    /// The import path of the file's package.
    pub package: String,
    pub imports: Vec<ImportRecord>,
    /// Uses in this file, in source order.
    pub edges: Vec<Edge>,
    /// Overrides and implementations that this file's types give rise to. Either end may be elsewhere.
    pub relations: Vec<Edge>,
    /// Further implementations, each of many symbols at once.
    pub fits: Vec<Fit>,
    /// The roles that this file records, for the fits of all files.
    pub roles: Vec<Arc<Role>>,
    pub loose_calls: Vec<LooseCall>,
    pub wires: Wires,
    /// It took too much, and only the package and the imports are given.
    pub is_abandoned: bool,
    /// All of the above holds until the answer to one of these changes.
    pub consulted: Vec<Key>,
}

impl Resolution {
    /// The source and the target of each relation and of all that each fit stands for, with whether
    /// that is exact, for the sources that are wanted.
    pub fn related(
        &self,
        is_wanted: impl Fn(SymbolRef) -> bool,
    ) -> Vec<(SymbolRef, SymbolRef, bool)> {
        let own = self.relations.iter().filter(|edge| is_wanted(edge.source));
        let fits = self.fits.iter().filter(|fit| is_wanted(fit.source));
        let shared =
            fits.flat_map(|fit| fit.role.targets.iter().map(|&it| (fit.source, it, fit.exact)));
        let mut all = Vec::from_iter(own.map(|it| (it.source, it.target, it.exact)).chain(shared));
        all.sort_unstable();
        all.dedup();
        all
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.edges.len() + self.relations.len() > MAX_EDGES
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SymbolRef {
    pub file: FileId,
    pub index: SymbolIndex,
}

impl SymbolRef {
    pub fn top_level(file: FileId) -> Self {
        Self { file, index: SymbolIndex::MODULE }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub source: SymbolRef,
    pub target: SymbolRef,
    pub kind: EdgeKind,
    pub exact: bool,
    pub at: Position,
    /// The token at that position, if it is not the target's name.
    pub spelling: Option<String>,
    /// Whether that token is the callee of a call. A constructor is called without being named.
    pub is_callee: bool,
    /// Whether it may reach an override of the target instead. A call through `super` cannot.
    pub dispatches: bool,
}

/// Interfaces that ask for the same, or their methods of one name. What implements one of them
/// implements them all.
#[derive(Debug)]
pub struct Role {
    pub id: i64,
    /// Sorted.
    pub targets: Vec<SymbolRef>,
}

/// Stands for an [`EdgeKind::Implements`] from the source to each target of the role.
#[derive(Debug)]
pub struct Fit {
    pub source: SymbolRef,
    pub role: Arc<Role>,
    pub exact: bool,
}

impl Role {
    /// It is known by the first of the interfaces, and by the name of the method if it is one's.
    pub(crate) fn new(
        first: SymbolRef,
        name: &str,
        targets: impl Iterator<Item = SymbolRef>,
    ) -> Self {
        let mut targets = Vec::from_iter(targets);
        targets.sort_unstable();
        targets.dedup();
        let id = xxh3_64(format!("{} {} {name}", first.file.0, first.index.0).as_bytes());
        Self { id: id as i64, targets }
    }
}

impl Fit {
    pub(crate) fn order(&self) -> (SymbolRef, bool, i64) {
        (self.source, self.exact, self.role.id)
    }

    pub(crate) fn stands_for(&self, edge: &Edge) -> bool {
        (self.source, EdgeKind::Implements, self.exact) == (edge.source, edge.kind, edge.exact)
            && self.role.targets.binary_search(&edge.target).is_ok()
    }
}

/// The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EdgeKind {
    Calls = 0,
    Instantiates = 1,
    References = 2,
    Imports = 3,
    Extends = 4,
    Implements = 5,
    Overrides = 6,
    /// Over HTTP, or by the route's name.
    Requests = 7,
}

/// A call that has no exact target in the workspace.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LooseCall {
    pub source: SymbolIndex,
    pub at: Position,
    /// The dotted name of a library function, or the callee's token if the target is not known.
    /// It starts with a dot where the library is not known: `.execute` for a method of some object,
    /// and `.User.save` for one that the workspace's class inherits.
    pub name: String,
    pub external: bool,
    /// It is only read: a library's function that is passed on, or a member that may be a getter.
    pub is_handed_on: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportRecord {
    pub line: u32,
    pub specifier: String,
    /// What is taken from a library. Of the workspace's own modules, the edges say that.
    pub item: Option<String>,
    pub alias: Option<String>,
    pub origin: Origin,
    /// A file of the imported package, if it is local.
    pub file: Option<FileId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Local = 0,
    Standard = 1,
    External = 2,
}
