//! The rows of the earlier ShadowGraph, whichever file they came from.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde_json::Value;
use shadowgraph_notes::format;

pub enum Row {
    Node(String, Node),
    Edge {
        source: String,
        target: String,
    },
    /// Its hash and status cannot be trusted, and its node's id says the rest.
    Anchor {
        node: String,
        line: Option<u32>,
    },
}

pub struct Node {
    pub kind: String,
    pub content: String,
    pub created: Option<Timestamp>,
    /// Of a folder.
    pub path: Option<String>,
}

#[derive(Default)]
pub struct Rows {
    pub(super) nodes: BTreeMap<String, Node>,
    /// For each node, those that have an edge to it.
    pub(super) sources: BTreeMap<String, BTreeSet<String>>,
    /// Where each code node started.
    pub(super) lines: BTreeMap<String, u32>,
}

impl Row {
    pub fn from_json(line: &Value) -> Option<Self> {
        Self::new(line["type"].as_str()?, |column| {
            match &line[if column == "type" { "node_type" } else { column }] {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                other => Some(other.to_string()),
            }
        })
    }

    /// `column` gives a value by its name in the database.
    pub(super) fn new(sort: &str, column: impl Fn(&str) -> Option<String>) -> Option<Self> {
        Some(match sort {
            "node" => Self::Node(
                column("id")?,
                Node {
                    kind: column("type")?.to_ascii_uppercase(),
                    content: column("content").unwrap_or_default(),
                    created: column("created_at").and_then(|time| format::parse_time(time.trim())),
                    path: column("path"),
                },
            ),
            "edge" => Self::Edge { source: column("source_id")?, target: column("target_id")? },
            "anchor" => Self::Anchor {
                node: column("node_id")?,
                line: column("start_line").and_then(|line| line.parse().ok()),
            },
            _ => return None,
        })
    }
}

impl Rows {
    pub fn add(&mut self, row: Row) {
        let key = |id: String| id.replace('\\', "/");
        match row {
            Row::Node(id, node) => drop(self.nodes.insert(key(id), node)),
            Row::Edge { source, target } => {
                self.sources.entry(key(target)).or_default().insert(key(source));
            }
            Row::Anchor { node, line } => self.lines.extend(line.map(|line| (key(node), line))),
        }
    }

    /// The code nodes of a file, each with its `kind:name`.
    pub(super) fn symbols_of(&self, file: &str) -> impl Iterator<Item = (&str, &Node)> {
        let prefix = format!("code:{file}:");
        let from_there = self.nodes.range(prefix.clone()..);
        from_there.map_while(move |(id, node)| Some((id.strip_prefix(&prefix)?, node)))
    }
}
