//! All that may lead to some symbols, gathered backwards from them.

use rustc_hash::FxHashMap;
use shadowgraph_graph::SymbolId;
use shadowgraph_resolve::FileId;

use super::Guess;
use super::ways::{Way, Ways};
use crate::Result;
use crate::view::View;

/// All but the first stand between many symbols and many others, which saves an arc for each pair.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Symbol(SymbolId),
    /// A call of this method that may run an override.
    Dispatch(SymbolId),
    /// A use with no known target of this symbol's name. One symbol stands for its namesakes.
    Namesake(SymbolId),
    /// The same for a name that is only read, which runs a getter.
    NamesakeRead(SymbolId),
    /// A use of the symbol, other than in a decorator.
    Registry(SymbolId),
    /// An import of the file, at any distance.
    Loaded(FileId),
    StrayRequest,
    AnyRequest,
}

/// A [`Way`] whose nodes are numbered.
pub(super) struct Arc {
    pub from: u32,
    pub needs: Option<u32>,
    pub guess: Option<Guess>,
}

#[derive(Default)]
pub(super) struct Network {
    /// Nearest first, starting with the ends.
    pub nodes: Vec<Node>,
    pub ends: usize,
    /// For each node, the number of arcs on its shortest way to an end.
    pub distances: Vec<u32>,
    /// The arcs into each node.
    pub arcs: Vec<Vec<Arc>>,
    numbers: FxHashMap<Node, u32>,
}

impl Node {
    pub fn symbol(self) -> Option<SymbolId> {
        if let Self::Symbol(id) = self { Some(id) } else { None }
    }
}

impl Network {
    pub fn leading_to(view: &View, ends: &[SymbolId]) -> Result<Self> {
        let (mut network, mut ways) = (Self::default(), Ways::new(view, ends));
        for &end in ends {
            network.number(Node::Symbol(end));
        }
        network.ends = network.nodes.len();
        loop {
            while network.arcs.len() < network.nodes.len() {
                network.widen(view, &mut ways)?;
            }
            let late = ways.registered.through_templates()?;
            if late.is_empty() {
                return Ok(network);
            }
            for (function, way) in late {
                let (to, arc) = (network.number(Node::Symbol(function)), network.arc(way));
                network.arcs[to as usize].push(arc);
            }
        }
    }

    /// Each with the node that it leads to.
    pub fn all_arcs(&self) -> impl Iterator<Item = (u32, &Arc)> {
        (0..).zip(&self.arcs).flat_map(|(to, arcs)| arcs.iter().map(move |arc| (to, arc)))
    }

    /// Finds the arcs of the nodes that have none yet.
    fn widen(&mut self, view: &View, ways: &mut Ways) -> Result<()> {
        let frontier = self.nodes[self.arcs.len()..].to_vec();
        let distance = self.distances.last().map_or(0, |last| last + 1);
        self.distances.resize(self.nodes.len(), distance);
        view.graph
            .prefetch_dependents(frontier.iter().filter_map(|node| node.symbol()).collect())?;
        for node in frontier {
            let arcs = ways.leading_to(node)?.into_iter().map(|way| self.arc(way)).collect();
            self.arcs.push(arcs);
        }
        Ok(())
    }

    fn arc(&mut self, Way { from, needs, guess }: Way) -> Arc {
        let needs = needs.map(|class| self.number(Node::Symbol(class)));
        Arc { from: self.number(from), needs, guess }
    }

    fn number(&mut self, node: Node) -> u32 {
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }
}
