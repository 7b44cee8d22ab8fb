//! How the symbols of a file nest: all that a walk needs to know of them.

use serde::{Deserialize, Serialize};
use shadowgraph_syntax::facts::{Expr, Facts, Flags, Usage};
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::{Symbol, SymbolKind};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Nesting {
    /// Parallel to the file's symbols.
    shapes: Vec<Shape>,
    /// Sorted by class.
    bases: Vec<WrittenBase>,
}

/// What a class says that it extends or implements.
#[derive(Clone, Serialize, Deserialize)]
pub struct WrittenBase {
    class: u32,
    pub name: String,
    /// None for a function that makes the base.
    pub at: Option<Position>,
}

#[derive(Serialize, Deserialize)]
struct Shape {
    parent: u32,
    kind: SymbolKind,
    is_test_only: bool,
}

impl Nesting {
    pub fn of(symbols: &[Symbol], facts: &Facts) -> Self {
        let shape = |symbol: &Symbol| Shape {
            parent: symbol.parent,
            kind: symbol.name.kind,
            is_test_only: symbol.flags.contains(Flags::TEST_ONLY),
        };
        Self { shapes: symbols.iter().map(shape).collect(), bases: written_bases(facts) }
    }

    pub fn bases_of(&self, index: usize) -> &[WrittenBase] {
        let rest = &self.bases[self.bases.partition_point(|it| (it.class as usize) < index)..];
        &rest[..rest.partition_point(|it| it.class as usize == index)]
    }

    pub fn kind(&self, index: usize) -> Option<SymbolKind> {
        self.shapes.get(index).map(|shape| shape.kind)
    }

    pub fn is_test_only(&self, index: usize) -> bool {
        self.shapes.get(index).is_some_and(|shape| shape.is_test_only)
    }

    /// The function that the symbol is local to.
    pub fn host(&self, index: usize) -> Option<usize> {
        let parent = self.shapes.get(index)?.parent as usize;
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
        let is_inside = |&each: &usize| self.shapes[each].parent as usize >= index;
        (index + 1..self.shapes.len()).take_while(is_inside).collect()
    }
}

fn written_bases(facts: &Facts) -> Vec<WrittenBase> {
    let named =
        facts.references.iter().filter(|it| matches!(it.usage, Usage::Extends | Usage::Implements));
    let mut bases = Vec::from_iter(named.map(|it| WrittenBase {
        class: it.within.0,
        name: facts.name(it.name).to_owned(),
        at: Some(it.at),
    }));
    for (class, symbol) in (0..).zip(&facts.symbols) {
        for &(base, _) in symbol.scope.iter().flat_map(|&scope| &facts[scope].bases) {
            if let Expr::Call { callee, .. } = facts[base]
                && let Some(name) = facts.written_name(callee)
            {
                bases.push(WrittenBase { class, name: name.to_owned(), at: None });
            }
        }
    }
    bases.sort_by_key(|base| base.class);
    bases
}
