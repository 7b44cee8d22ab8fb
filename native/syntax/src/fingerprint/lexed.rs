//! The tokens of a file whose root is marked `@lexed`. The scheme's reader gives them all, and the
//! tree only says where each symbol starts and ends, so a misreading by the grammar changes little.

use super::tokens::{TokenKind, Tokens};
use super::{Mark, Piece, Scheme};
use crate::tree::Node;

impl Tokens {
    pub(super) fn read_lexed(&mut self, scheme: &Scheme, root: Node) {
        let mut offsets: Vec<u32> = Vec::new();
        let mut offset = 0;
        for piece in (scheme.read_literal)(root) {
            match piece {
                Piece::At(start) => offset = start,
                Piece::WordAt(start, word) => {
                    offset = start;
                    self.push(TokenKind::Word, word.as_bytes());
                }
                Piece::Word(word) => _ = self.push(TokenKind::Word, word.as_bytes()),
                Piece::Text(text) => _ = self.push(TokenKind::Text, &text),
                Piece::Code(_) => {}
            }
            offsets.resize(self.list.len(), offset);
        }
        // How many bodies open, less how many close, at each token.
        let mut steps = vec![0_i32; offsets.len() + 1];
        let mut first = 0;
        for node in root.descendants() {
            first = index_at(&offsets, node.start(), first);
            let span = first..index_at(&offsets, node.end(), first);
            let marks = self.marks[node.index()];
            if marks.has(Mark::Body) {
                steps[span.start] += 1;
                steps[span.end] -= 1;
            } else if node.is_leaf() && !span.is_empty() {
                self.list[span.start].marks = marks;
            }
            self.spans[node.index()] = span.start as u32..span.end as u32;
        }
        self.spans[root.index()] = 0..offsets.len() as u32;
        let mut depth = 0_u32;
        for (token, step) in self.list.iter_mut().zip(steps) {
            depth = depth.saturating_add_signed(step);
            token.body_depth = depth;
        }
    }
}

/// How many of the sorted offsets are below this one. Most often that is just above `likely`.
fn index_at(offsets: &[u32], offset: u32, likely: usize) -> usize {
    const NEAR: usize = 16;
    let near = &offsets[likely.saturating_sub(1)..offsets.len().min(likely + NEAR)];
    match near.partition_point(|&each| each < offset) {
        below if below > 0 && below < near.len() => likely.saturating_sub(1) + below,
        _ => offsets.partition_point(|&each| each < offset),
    }
}
