//! A blast radius as a Mermaid flowchart. Arrows point from a symbol to what it depends on.

use std::collections::{HashMap, HashSet};

use shadowgraph_engine::api::{Blast, Confidence, Doubt, GraphNode, Via};

use super::escape;
use super::wording::count;

pub fn blast(blast: &Blast) -> String {
    let mut chart = Chart::default();
    chart.node(&blast.root);
    for node in blast.dependents.iter().chain(&blast.dependencies) {
        chart.node(node);
    }
    for (node, via) in with_edges(&blast.dependents) {
        chart.edge(&node.target, &via.parent, via, node.confidence);
    }
    for (node, via) in with_edges(&blast.dependencies) {
        chart.edge(&via.parent, &node.target, via, node.confidence);
    }

    let unlisted = |nodes: &[GraphNode], total: u32| (total as usize).saturating_sub(nodes.len());
    if let more @ 1.. = unlisted(&blast.dependents, blast.total_dependents) {
        chart.add(format!("dependents([\"{more} more\"]) -.-> n0"));
    }
    if let more @ 1.. = unlisted(&blast.dependencies, blast.total_dependencies) {
        chart.add(format!("n0 -.-> dependencies([\"{more} more\"])"));
    }
    for Doubt { kind, label, .. } in &blast.doubt {
        chart.add(format!("{kind}([\"{label}\"]) -.->|may reach| n0"));
    }
    chart.add("style n0 stroke-width:3px".into());
    chart.add("classDef stale stroke:#d29922,stroke-width:3px".into());
    format!("flowchart LR\n  {}", chart.statements.join("\n  "))
}

/// In a cycle a symbol is on both sides, so nodes and edges are added only once.
#[derive(Default)]
struct Chart<'a> {
    /// Targets are untrusted, so nodes are named by number.
    numbers: HashMap<&'a str, usize>,
    edges: HashSet<(usize, usize)>,
    statements: Vec<String>,
}

impl<'a> Chart<'a> {
    fn node(&mut self, node: &'a GraphNode) {
        let class = if node.stale { ":::stale" } else { "" };
        self.declare(&node.target, &label(node), class);
    }

    fn edge(&mut self, from: &'a str, to: &'a str, via: &Via, confidence: Confidence) {
        // A parent that is not listed still needs a box.
        let [from, to] =
            [from, to].map(|target| self.declare(target, &escape::mermaid(target), ""));
        if self.edges.insert((from, to)) {
            let arrow = if confidence == Confidence::Likely { "-.->" } else { "-->" };
            self.add(format!("n{from} {arrow}|{}| n{to}", via.kind));
        }
    }

    fn declare(&mut self, target: &'a str, label: &str, class: &str) -> usize {
        let next = self.numbers.len();
        let number = *self.numbers.entry(target).or_insert(next);
        if number == next {
            self.add(format!("n{number}[\"{label}\"]{class}"));
        }
        number
    }

    fn add(&mut self, statement: String) {
        self.statements.push(statement);
    }
}

fn with_edges(nodes: &[GraphNode]) -> impl Iterator<Item = (&GraphNode, &Via)> {
    nodes.iter().filter_map(|node| Some((node, node.via.as_ref()?)))
}

fn label(node: &GraphNode) -> String {
    let name = node.symbol.split_once(':').map_or(node.symbol.as_str(), |(_, name)| name);
    let location = format!("{}:{}", escape::mermaid(&node.file), node.line);
    let marks = [
        (!node.notes.is_empty()).then(|| count(node.notes.len(), "note")),
        node.stale.then(|| "stale".into()),
        node.test.then(|| "test".into()),
        node.entry_point.then(|| "entry point".into()),
    ];
    let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let lines = [escape::mermaid(name), location, marks];
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("<br/>")
}
