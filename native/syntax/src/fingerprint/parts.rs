//! Hashes code that is no declaration of the graph. Notes store these, so they must never change.

use std::ops::Range;

use super::sketch::SketchBuilder;
use super::tokens::{TokenKind, Tokens};
use super::{Fingerprint, Sketch};
use crate::tree::Node;

/// Gives the fingerprint of any range of a file's bytes, and needs no tree for that.
pub struct RangePrints {
    tokens: Tokens,
    /// The nodes that have tokens, by their starts.
    extents: Vec<Extent>,
}

struct Extent {
    bytes: Range<u32>,
    tokens: Range<u32>,
    /// A range cannot cut through it.
    is_whole: bool,
    /// The furthest end of such a node, up to this one.
    whole_until: u32,
}

impl RangePrints {
    pub(crate) fn new(tokens: Tokens, root: Node) -> Self {
        let extent = |node: Node| {
            let span = Some(tokens.spans[node.index()].clone()).filter(|span| !span.is_empty())?;
            let (bytes, is_whole) = (node.start()..node.end(), tokens.has_text_of_its_own(node));
            Some(Extent { bytes, tokens: span, is_whole, whole_until: 0 })
        };
        let mut extents = Vec::from_iter(root.descendants().filter_map(extent));
        extents.sort_by_key(|it| it.bytes.start);
        let mut furthest = 0;
        for extent in &mut extents {
            furthest = furthest.max(if extent.is_whole { extent.bytes.end } else { 0 });
            extent.whole_until = furthest;
        }
        Self { tokens, extents }
    }

    /// None if there is no code in the range, or if it cuts through a token.
    pub fn within(&self, bytes: Range<u32>) -> Option<Fingerprint> {
        let (earlier, rest) =
            self.extents.split_at(self.extents.partition_point(|it| it.bytes.start < bytes.start));
        if earlier.last().is_some_and(|it| it.whole_until > bytes.start) {
            return None;
        }
        let (mut first, mut end) = (u32::MAX, 0);
        let starting = rest.iter().take_while(|it| it.bytes.start < bytes.end);
        for extent in starting.filter(|it| bytes.start < it.bytes.end) {
            if extent.bytes.end <= bytes.end {
                (first, end) = (first.min(extent.tokens.start), end.max(extent.tokens.end));
            } else if extent.is_whole {
                return None;
            }
        }
        // Whether a block ends with the range depends on the code after it.
        let is_nesting = |index: &u32| {
            matches!(self.tokens.list[*index as usize].kind, TokenKind::Open | TokenKind::Close)
        };
        let first = (first..end).find(|index| !is_nesting(index))?;
        let last = (first..end).rfind(|index| !is_nesting(index))?;
        Some(Fingerprint::of(&self.tokens.spelt(first..=last)))
    }
}

impl Tokens {
    /// The sketch leaves out the `name`. `number` is a value that the code only implies.
    pub fn summarize_nodes(
        &self,
        nodes: &[Node],
        name: Node,
        number: Option<u32>,
    ) -> (Fingerprint, Sketch) {
        let indexes = || nodes.iter().flat_map(|node| self.spans[node.index()].clone());
        let mut sketch = SketchBuilder::default();
        for index in indexes().filter(|index| !self.spans[name.index()].contains(index)) {
            let token = &self.list[index as usize];
            if matches!(token.kind, TokenKind::Word | TokenKind::Text) {
                sketch.add(token.hash);
            }
        }
        let mut bytes = self.spelt(indexes());
        bytes.extend(number.into_iter().flat_map(u32::to_le_bytes));
        (Fingerprint::of(&bytes), sketch.finish())
    }

    /// Of a type, without the bodies of its methods and the tokens that `is_left_out` names.
    pub fn fingerprint_without(&self, nodes: &[Node], is_left_out: &[bool]) -> Fingerprint {
        let indexes = || nodes.iter().flat_map(|node| self.spans[node.index()].clone());
        let depth = |index: u32| self.list[index as usize].body_depth;
        let own_depth = indexes().next().map_or(0, depth);
        let kept = indexes().filter(|&at| depth(at) <= own_depth && !is_left_out[at as usize]);
        Fingerprint::of(&self.spelt(kept))
    }

    /// For each token, whether it is in one of the nodes, other than as its name.
    pub fn covered_by<'t>(&self, nodes: impl Iterator<Item = (Node<'t>, Node<'t>)>) -> Vec<bool> {
        let mut covered = vec![false; self.list.len()];
        for (node, name) in nodes {
            for index in self.spans[node.index()].clone() {
                covered[index as usize] = !self.spans[name.index()].contains(&index);
            }
        }
        covered
    }

    /// As a string has, whose tokens cannot be traced to its lines.
    fn has_text_of_its_own(&self, node: Node) -> bool {
        let span = &self.spans[node.index()];
        let is_text = |index: &u32| self.list[*index as usize].kind == TokenKind::Text;
        let mut next = span.start;
        for child in node.children_with_extras().map(|child| &self.spans[child.index()]) {
            if !child.is_empty() {
                if (next..child.start).any(|index| is_text(&index)) {
                    return true;
                }
                next = child.end;
            }
        }
        next == span.start || (next..span.end).any(|index| is_text(&index))
    }

    fn spelt(&self, indexes: impl Iterator<Item = u32>) -> Vec<u8> {
        let mut bytes = Vec::new();
        indexes.for_each(|index| self.write(index, &mut bytes));
        bytes
    }
}
