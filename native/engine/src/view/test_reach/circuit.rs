//! A network in the form in which tests are quickest to follow through it.
//!
//! Nodes that lead to one another without a condition are reached by the same tests, so they form
//! one group. In a large project, much of the product is a single one.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use super::network::Network;

pub(super) struct Circuit {
    /// Parallel to the nodes.
    pub group_of: Vec<u32>,
    /// For each group, the channels that may carry more when it is reached by more.
    pub outlets: Vec<Vec<Channel>>,
    /// The groups that have outlets. Each comes before those that it leads to, circles aside.
    pub order: Vec<u32>,
}

/// An arc between groups.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Channel {
    pub to: u32,
    /// Only the tests that also reach this group pass.
    pub with: Option<u32>,
}

impl Circuit {
    pub fn of(network: &Network) -> Self {
        // Most arcs start at a test to which nothing leads, and which is therefore in no circle.
        let is_inner = |node: u32| !network.arcs[node as usize].is_empty();
        let plain = network.all_arcs().filter(|(_, arc)| arc.needs.is_none() && is_inner(arc.from));
        let groups = kosaraju_scc(&graph(network.nodes.len(), plain.map(|(to, it)| (it.from, to))));
        let mut group_of = vec![0; network.nodes.len()];
        for (group, nodes) in (0..).zip(&groups) {
            nodes.iter().for_each(|node| group_of[node.index()] = group);
        }

        let mut outlets = vec![Vec::new(); groups.len()];
        for (to, arc) in network.all_arcs() {
            let [from, to] = [arc.from, to].map(|node| group_of[node as usize]);
            let with = arc.needs.map(|class| group_of[class as usize]).filter(|it| *it != from);
            if from != to && with != Some(to) {
                outlets[from as usize].push(Channel { to, with });
                if let Some(class) = with {
                    outlets[class as usize].push(Channel { to, with: Some(from) });
                }
            }
        }
        let (inner, mut order): (Vec<u32>, Vec<u32>) = (0..groups.len() as u32)
            .partition(|&group| is_inner(groups[group as usize][0].index() as u32));
        for &group in &inner {
            let channels = &mut outlets[group as usize];
            channels.sort_unstable();
            channels.dedup_by(|later, first| {
                later == first || later.to == first.to && first.with.is_none()
            });
        }
        order.extend(downstream(&inner, &outlets));
        order.retain(|&group| !outlets[group as usize].is_empty());
        Self { group_of, outlets, order }
    }
}

fn downstream(groups: &[u32], outlets: &[Vec<Channel>]) -> Vec<u32> {
    let ways = |&from: &u32| outlets[from as usize].iter().map(move |channel| (from, channel.to));
    let graph = graph(outlets.len(), groups.iter().flat_map(ways));
    let (mut search, mut order) = (DfsPostOrder::empty(&graph), Vec::new());
    for &group in groups.iter().rev() {
        search.move_to(NodeIndex::new(group as usize));
        order.extend(std::iter::from_fn(|| search.next(&graph)).map(|node| node.index() as u32));
    }
    order.reverse();
    order
}

fn graph(nodes: usize, edges: impl Iterator<Item = (u32, u32)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(nodes, 0);
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges);
    graph
}
