//! How the symbols of a file nest: all that a walk needs to know of them.

use serde::{Deserialize, Serialize};
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{Symbol, SymbolKind};

/// Parallel to the file's symbols.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Nesting(Vec<Shape>);

#[derive(Serialize, Deserialize)]
struct Shape {
    parent: u32,
    kind: SymbolKind,
    is_test_only: bool,
}

impl Nesting {
    pub fn of(symbols: &[Symbol]) -> Self {
        let shape = |symbol: &Symbol| Shape {
            parent: symbol.parent,
            kind: symbol.name.kind,
            is_test_only: symbol.flags.contains(Flags::TEST_ONLY),
        };
        Self(symbols.iter().map(shape).collect())
    }

    pub fn kind(&self, index: usize) -> Option<SymbolKind> {
        self.0.get(index).map(|shape| shape.kind)
    }

    pub fn is_test_only(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|shape| shape.is_test_only)
    }

    /// The function that the symbol is local to.
    pub fn host(&self, index: usize) -> Option<usize> {
        let parent = self.0.get(index)?.parent as usize;
        let (own, outer) = (self.kind(index)?, self.kind(parent)?);
        (outer.is_callable() || outer == SymbolKind::Test && own != SymbolKind::Test)
            .then_some(parent)
    }

    /// The same, but a function does not run the routes that it declares, unless it is a test.
    pub fn runner(&self, index: usize) -> Option<usize> {
        let is_route = self.kind(index) == Some(SymbolKind::Route);
        self.host(index).filter(|&host| !is_route || self.kind(host) == Some(SymbolKind::Test))
    }

    /// The symbols that are local to this one.
    pub fn guests(&self, index: usize) -> Vec<usize> {
        if self.host(index + 1) != Some(index) {
            return Vec::new();
        }
        let is_inside = |&each: &usize| self.0[each].parent as usize >= index;
        (index + 1..self.0.len()).take_while(is_inside).collect()
    }
}
