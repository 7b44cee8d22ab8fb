//! The captures that a `shapes.scm` may use, and what they found in one file.

use std::cell::RefCell;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};
use strum::EnumString;

use super::{Code, SpotId};
use crate::query::Query;
use crate::tree::{Node, NodeId};

/// Where several patterns give one node a shape, the first wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Shape {
    /// Of `@name`, perhaps on a `@receiver`, with `@arguments` and a `@block`.
    Call,
    /// The same parts, on the declaration that it precedes or stands in.
    Decorator,
    /// `@name` of `@receiver`, where it is not called.
    Member,
    /// A `@key` and a `@value`: a named argument, or an entry of a map.
    Pair,
    /// A list or a map.
    Collection,
    /// Another spelling of its `@value`. Without one, it only keeps later patterns from the node.
    Same,
    String,
    /// The `@value` that is put into a string. Without one, it is a sign that marks such a value.
    Hole,
    /// Strings that are joined: its named children.
    Join,
    /// The string `@value`, into which the other `@arguments` are put.
    Format,
    /// A function without a name. Its parameters are `@arguments`.
    Closure,
    /// A function with a `@name`. Its parameters are `@arguments`.
    Function,
    /// With a `@name`, and its bases as `@arguments`.
    Class,
    /// With a `@name`, a `@type` and a default `@value`.
    Parameter,
    /// Gives the `@key` a `@value`. A field may have only a `@type`.
    Assignment,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Slot {
    Name,
    Receiver,
    Arguments,
    Block,
    Key,
    Value,
    Type,
}

const SLOTS: usize = Slot::Type as usize + 1;

/// A decorator is at most this many nodes below its declaration.
const MAX_DECORATOR_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Capture {
    Shape(Shape),
    Slot(Slot),
    /// `@result`: a value that its function returns.
    Result,
    /// `@branch`: code that runs only under a condition.
    Branch,
}

pub(super) struct Found {
    pub shape: Shape,
    pattern: u16,
    pub slots: [Option<NodeId>; SLOTS],
}

#[derive(Default)]
pub(crate) struct Shapes {
    pub(super) found: FxHashMap<NodeId, Found>,
    /// The keys of `found`, in source order.
    pub(super) order: Vec<NodeId>,
    pub(super) results: Vec<NodeId>,
    branches: FxHashSet<NodeId>,
    /// By declaration, and the reverse.
    pub(super) decorators: FxHashMap<NodeId, Vec<NodeId>>,
    pub(super) decorated: FxHashMap<NodeId, NodeId>,
    spots: RefCell<(Vec<NodeId>, FxHashMap<NodeId, SpotId>)>,
}

impl Shapes {
    pub fn find(query: &Query<Capture>, root: Node) -> Self {
        let mut shapes = Self::default();
        query.each_match(root, |matched| {
            let (mut slots, mut shaped) = ([None; SLOTS], None);
            for (capture, id) in matched.known() {
                match capture {
                    Capture::Shape(shape) => shaped = Some((id, shape)),
                    Capture::Slot(slot) => slots[slot as usize] = Some(id),
                    Capture::Result => shapes.results.push(id),
                    Capture::Branch => _ = shapes.branches.insert(id),
                }
            }
            let Some((id, shape)) = shaped else { return };
            if shapes.found.get(&id).is_none_or(|rival| matched.pattern < rival.pattern) {
                shapes.found.insert(id, Found { shape, pattern: matched.pattern, slots });
            }
        });
        shapes.order = shapes.found.keys().copied().collect();
        shapes.order.sort_unstable();
        let decorators = shapes.order.iter().map(|&id| root.at(id));
        let pairs: Vec<_> = decorators
            .filter(|node| shapes.shape(*node) == Some(Shape::Decorator))
            .filter_map(|node| Some((node.id, shapes.declaration_of(node)?.id)))
            .collect();
        for (decorator, declaration) in pairs {
            shapes.decorators.entry(declaration).or_default().push(decorator);
            shapes.decorated.insert(decorator, declaration);
        }
        shapes
    }

    /// The nodes that have been given a [`SpotId`], in that order.
    pub fn spot_nodes(&self) -> Vec<NodeId> {
        self.spots.borrow().0.clone()
    }

    pub fn code<'t>(&'t self, node: Node<'t>) -> Code<'t> {
        Code { shapes: self, node }
    }

    /// The innermost one that holds the node.
    pub fn branch_around<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        std::iter::once(node).chain(node.ancestors()).find(|it| self.branches.contains(&it.id))
    }

    pub(super) fn spot(&self, node: Node) -> SpotId {
        let (nodes, ids) = &mut *self.spots.borrow_mut();
        *ids.entry(node.id).or_insert_with(|| {
            nodes.push(node.id);
            SpotId(nodes.len() as u32 - 1)
        })
    }

    pub(super) fn known_spot(&self, node: Node) -> Option<SpotId> {
        self.spots.borrow().1.get(&node.id).copied()
    }

    pub(super) fn shape(&self, node: Node) -> Option<Shape> {
        self.found.get(&node.id).map(|found| found.shape)
    }

    fn declaration_of<'t>(&self, decorator: Node<'t>) -> Option<Node<'t>> {
        let is_declaration = |node: &Node| {
            use Shape::{Assignment, Class, Function, Parameter};
            matches!(self.shape(*node), Some(Class | Function | Parameter | Assignment))
        };
        let next = std::iter::successors(decorator.next_sibling(), |node| node.next_sibling())
            .filter(|node| node.is_named() && !node.is_extra())
            .find(|node| self.shape(*node) != Some(Shape::Decorator));
        next.filter(is_declaration)
            .or_else(|| decorator.ancestors().take(MAX_DECORATOR_DEPTH).find(is_declaration))
    }
}

impl FromStr for Capture {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "result" => Ok(Self::Result),
            "branch" => Ok(Self::Branch),
            _ => name.parse().map(Self::Shape).or_else(|_| name.parse().map(Self::Slot)),
        }
    }
}
