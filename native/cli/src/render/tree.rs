//! Draws graph nodes as trees, each node under the one through which it was reached.

use std::collections::HashMap;

use shadowgraph_engine::api::{Confidence, Direction, EdgeKind, GraphNode, LastChange, Via};

use super::page::{Line, Page};
use super::style::{DOUBT, FAINT, MARK, PLAIN};
use super::{card, field};

/// The nodes that are still to be drawn. Drawing takes them out, so none can appear twice.
pub struct Forest<'a> {
    nodes: &'a [GraphNode],
    children: HashMap<&'a str, Vec<&'a GraphNode>>,
    direction: Direction,
    /// When the root last changed. What changed after it stands out.
    root_time: Option<&'a str>,
}

impl<'a> Forest<'a> {
    pub fn new(nodes: &'a [GraphNode], direction: Direction, root: Option<&'a GraphNode>) -> Self {
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for node in nodes {
            children.entry(parent(node)).or_default().push(node);
        }
        Self { nodes, children, direction, root_time: root.and_then(time_changed) }
    }

    pub fn has_children(&self, target: &str) -> bool {
        self.children.contains_key(target)
    }

    pub fn draw_children(&mut self, page: &mut Page, target: &str, margin: &str) {
        let children = self.children.remove(target).unwrap_or_default();
        for (index, node) in children.iter().enumerate() {
            let is_last = index + 1 == children.len();
            let (branch, trunk) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            let inner_margin = format!("{margin}{trunk}");
            let stem = if self.has_children(&node.target) { "│ " } else { "  " };
            draw_node(
                page,
                Line::new(FAINT, margin).then(FAINT, branch),
                Line::new(FAINT, &inner_margin).then(FAINT, stem),
                node,
                node.via.as_ref().map(|via| edge(node, via, self.direction)).unwrap_or_default(),
                self.root_time,
            );
            self.draw_children(page, &node.target, &inner_margin);
        }
    }

    /// Draws the nodes whose parent was not listed, so that the heading's count stays true.
    pub fn draw_rest(mut self, page: &mut Page, margin: &str) {
        for parent in self.nodes.iter().map(parent) {
            if self.has_children(parent) {
                page.say(FAINT, format_args!("{margin}through {parent}"));
                self.draw_children(page, parent, margin);
            }
        }
    }
}

pub fn draw_root(page: &mut Page, root: &GraphNode) {
    draw_node(page, Line::default(), Line::indent(2), root, Line::default(), None);
}

/// The node goes after `branch`. Its notes, and details that do not fit, go after `margin`.
fn draw_node(
    page: &mut Page,
    branch: Line,
    margin: Line,
    node: &GraphNode,
    edge: Line,
    root_time: Option<&str>,
) {
    let name = branch.join(field::place(Some(&node.symbol), &node.file, node.line));
    let details = edge
        .field_if(node.confidence == Confidence::Likely, DOUBT, "likely")
        .field_if(node.test, MARK, "test")
        .field_if(node.entry_point, MARK, "entry point")
        .field_if(node.generated, MARK, "generated")
        .beside(node.changed.as_ref().map(|change| age(change, root_time)).unwrap_or_default());
    let whole = name.clone().beside(details.clone());
    if page.fits(&whole) || details.is_empty() {
        page.line(whole);
    } else {
        page.line(name);
        page.line(margin.clone().join(details));
    }
    for note in &node.notes {
        card::summary(page, margin.clone(), note);
    }
}

fn time_changed(node: &GraphNode) -> Option<&str> {
    node.changed.as_ref()?.time.as_deref()
}

fn parent(node: &GraphNode) -> &str {
    node.via.as_ref().map_or("", |via| &via.parent)
}

/// `calls at line 9` for a dependent, and `called at auth.py:14` for a dependency.
fn edge(node: &GraphNode, via: &Via, direction: Direction) -> Line {
    let verb = match direction {
        Direction::Dependencies => passive(via.kind).into(),
        _ => via.kind.to_string(),
    };
    let site = if via.file == node.file {
        format!("line {}", via.line)
    } else {
        // The folder is on the parent's line already.
        format!("{}:{}", via.file.rsplit('/').next().unwrap_or_default(), via.line)
    };
    let mut line = Line::new(FAINT, format_args!("{verb} at {site}"));
    if let Some(nearest) = node.intermediaries().last() {
        line = line.then(FAINT, format_args!(" by way of {}", name_in(nearest)));
    }
    match &via.through {
        Some(target) => line.then(FAINT, format_args!(" through {}", name_in(target))),
        None => line,
    }
}

fn name_in(target: &str) -> &str {
    target.rsplit(':').next().unwrap_or_default()
}

fn passive(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Calls => "called",
        EdgeKind::Instantiates => "instantiated",
        EdgeKind::References => "referenced",
        EdgeKind::Imports => "imported",
        EdgeKind::Extends => "extended",
        EdgeKind::Implements => "implemented",
        EdgeKind::Overrides => "overridden",
        EdgeKind::Requests => "requested",
    }
}

/// Uncommitted work is the first suspect when something has broken, and recent work the next.
fn age(change: &LastChange, root_time: Option<&str>) -> Line {
    let style = match change.time.as_deref() {
        None => DOUBT,
        time if time > root_time => PLAIN,
        _ => FAINT,
    };
    Line::new(style, &change.label)
}
