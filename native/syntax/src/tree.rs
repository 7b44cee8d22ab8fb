//! A syntax tree copied into one array, in source order.
//!
//! Every step across tree-sitter's own tree is a call into C that searches hidden nodes. Copying
//! once makes all later passes plain indexing, and lets them run without recursion.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::preprocessed::Attachment;

pub(crate) type NodeId = u32;

const ERROR_KIND: u16 = u16::MAX;

pub(crate) struct Tree {
    language: tree_sitter::Language,
    entries: Vec<Entry>,
    /// The byte ranges that did not parse, in order of their starts.
    errors: Vec<Range<u32>>,
}

struct Entry {
    start: u32,
    end: u32,
    parent: NodeId,
    /// The first node that is not a descendant.
    after: NodeId,
    kind: u16,
    field: u16,
    named: bool,
    /// A comment or the like, which may stand anywhere.
    extra: bool,
}

/// A node, with its text.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    source: &'t str,
    pub(crate) id: NodeId,
}

impl Tree {
    /// Nothing reaches past `length`, though the parser may have been given more.
    pub fn copy(
        parsed: &tree_sitter::Tree,
        language: &tree_sitter::Language,
        length: usize,
    ) -> Self {
        let root = parsed.root_node();
        let broken = root.has_error();
        let mut entries: Vec<Entry> = Vec::with_capacity(root.descendant_count());
        let mut errors = Vec::new();
        let mut cursor = parsed.walk();
        let mut parent = 0;
        loop {
            let node = cursor.node();
            let id = entries.len() as NodeId;
            let [start, end] = [node.start_byte(), node.end_byte()].map(|at| at.min(length) as u32);
            let is_error = broken && is_innermost_error(node);
            if is_error {
                errors.push(start..end);
            }
            entries.push(Entry {
                start,
                end,
                parent,
                after: id + 1,
                kind: node.kind_id(),
                field: cursor.field_id().map_or(0, u16::from),
                named: node.is_named(),
                extra: !is_error && node.is_extra(),
            });
            if cursor.goto_first_child() {
                parent = id;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Self { language: language.clone(), entries, errors };
                }
                entries[parent as usize].after = entries.len() as NodeId;
                parent = entries[parent as usize].parent;
            }
        }
    }

    /// Stretches the outermost node at each place, unless that is a token, whose text is a name.
    pub fn attach(&mut self, attachments: &[Attachment]) {
        if attachments.is_empty() {
            return;
        }
        let steps = |is_prefix: bool| -> FxHashMap<u32, u32> {
            let wanted = attachments.iter().filter(|each| (each.to < each.from) == is_prefix);
            wanted.map(|each| (each.from, each.to)).collect()
        };
        let (mut starts, mut ends) = (steps(true), steps(false));
        let inner = self.entries.iter_mut().enumerate().skip(1);
        for (_, entry) in inner.filter(|(id, entry)| entry.after as usize > id + 1) {
            while let Some(start) = starts.remove(&entry.start) {
                entry.start = start;
            }
            while let Some(end) = ends.remove(&entry.end) {
                entry.end = end;
            }
        }
    }

    /// Moves into each node of a listed kind the parts that follow it, with the comments between.
    pub fn adopt(&mut self, trailing_parts: &BTreeMap<String, Vec<String>>) {
        let kind = |name: &str| self.language.id_for_node_kind(name, true);
        for (owner, parts) in trailing_parts {
            let (owner, parts) = (kind(owner), Vec::from_iter(parts.iter().map(|it| kind(it))));
            let entries = &mut self.entries;
            for id in (1..entries.len()).filter(|&id| entries[id].kind == owner).collect::<Vec<_>>()
            {
                let (parent, mut next, mut passed) =
                    (entries[id].parent, entries[id].after, Vec::new());
                while let Some(&Entry { kind, extra, end, after, .. }) =
                    entries.get(next as usize).filter(|it| it.parent == parent)
                    && (extra || parts.contains(&kind))
                {
                    passed.push(std::mem::replace(&mut next, after));
                    if !extra {
                        passed.drain(..).for_each(|it| entries[it as usize].parent = id as NodeId);
                        (entries[id].end, entries[id].after) = (end, after);
                    }
                }
            }
        }
    }

    pub fn move_offsets(&mut self, moved: impl Fn(u32) -> u32) {
        for entry in &mut self.entries {
            (entry.start, entry.end) = (moved(entry.start), moved(entry.end));
        }
        for error in &mut self.errors {
            *error = moved(error.start)..moved(error.end);
        }
    }

    pub fn errors(&self) -> &[Range<u32>] {
        &self.errors
    }

    /// Where the first error is best sought. An error can span a whole file that mostly parsed, so
    /// this is the innermost one, and in that the first token that fitted nowhere.
    pub fn first_error(&self) -> Option<u32> {
        let has_inner = |pair: &[Range<u32>]| pair[1].end <= pair[0].end;
        let innermost =
            &self.errors.get(self.errors.windows(2).take_while(|pair| has_inner(pair)).count())?;
        let is_stray = |&(id, entry): &(usize, &Entry)| {
            let parent = &self.entries[entry.parent as usize];
            parent.kind == ERROR_KIND
                && (parent.start..parent.end) == **innermost
                && entry.after == id as u32 + 1
                && !entry.extra
        };
        Some(
            self.entries
                .iter()
                .enumerate()
                .find(is_stray)
                .map_or(innermost.start, |(_, entry)| entry.start),
        )
    }

    pub fn root<'t>(&'t self, source: &'t str) -> Node<'t> {
        Node { tree: self, source, id: 0 }
    }
}

/// A missing token that the grammar hides shows only as an error in a node with sound children.
fn is_innermost_error(node: tree_sitter::Node) -> bool {
    node.is_error()
        || node.has_error() && !node.children(&mut node.walk()).any(|child| child.has_error())
}

impl<'t> Node<'t> {
    pub fn kind(self) -> &'t str {
        self.tree.language.node_kind_for_id(self.kind_id()).unwrap_or("ERROR")
    }

    pub fn text(self) -> &'t str {
        self.source.get(self.start() as usize..self.end() as usize).unwrap_or_default()
    }

    pub fn start(self) -> u32 {
        self.entry().start
    }

    pub fn end(self) -> u32 {
        self.entry().end
    }

    /// The text of the whole file.
    pub fn source(self) -> &'t str {
        self.source
    }

    pub fn parent(self) -> Option<Self> {
        (self.id != 0).then(|| self.at(self.entry().parent))
    }

    /// Without comments.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.children_with_extras().filter(|child| !child.is_extra())
    }

    pub fn named_children(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.is_named())
    }

    pub fn is_named(self) -> bool {
        self.entry().named
    }

    /// All nodes that start after this one does, in source order, with comments.
    pub fn following(self) -> impl Iterator<Item = Self> {
        (self.id + 1..self.tree.entries.len() as NodeId).map(move |id| self.at(id))
    }

    /// The same for those before it, from the nearest.
    pub fn preceding(self) -> impl Iterator<Item = Self> {
        (0..self.id).rev().map(move |id| self.at(id))
    }

    pub(crate) fn at(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    pub(crate) fn index(self) -> usize {
        self.id as usize
    }

    pub(crate) fn kind_id(self) -> u16 {
        self.entry().kind
    }

    pub(crate) fn field_id(self) -> u16 {
        self.entry().field
    }

    pub(crate) fn is_extra(self) -> bool {
        self.entry().extra
    }

    pub(crate) fn is_leaf(self) -> bool {
        self.entry().after == self.id + 1
    }

    /// The first node that is not part of this one.
    pub(crate) fn after(self) -> NodeId {
        self.entry().after
    }

    /// The names and literals in it, without punctuation or comments.
    pub(crate) fn named_leaves(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(|each| each.is_leaf() && each.is_named() && !each.is_extra())
    }

    /// Whether `other` is this node or below it.
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.id..self.entry().after).contains(&other.id)
    }

    /// This node and all below it, in source order.
    pub(crate) fn descendants(self) -> impl ExactSizeIterator<Item = Self> {
        (self.id..self.entry().after).map(move |id| self.at(id))
    }

    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub(crate) fn children_with_extras(self) -> impl Iterator<Item = Self> + Clone {
        self.siblings(self.id + 1..self.after())
    }

    /// The first of these nodes and its siblings among them, with comments.
    pub(crate) fn siblings(self, mut ids: Range<NodeId>) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let node = (!ids.is_empty()).then(|| self.at(ids.start))?;
            ids.start = node.after();
            Some(node)
        })
    }

    /// Comments count as siblings.
    pub(crate) fn next_sibling(self) -> Option<Self> {
        let next = self.entry().after;
        (next < self.parent()?.entry().after).then(|| self.at(next))
    }

    /// Nearest first. Comments count as siblings.
    pub(crate) fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        let parent = self.entry().parent;
        let previous = move |node: &Self| {
            let mut before = self.at(node.id.checked_sub(1).filter(|&id| id != parent)?);
            while before.entry().parent != parent {
                before = before.parent()?;
            }
            Some(before)
        };
        std::iter::successors(previous(&self), previous)
    }

    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index()]
    }
}
