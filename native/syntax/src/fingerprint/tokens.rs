//! A file as a list of normalised tokens.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::findings::{Findings, WORD};
use super::{Capture, Mark, Piece, Scheme};
use crate::tree::Node;

pub(crate) struct Tokens {
    pub(super) list: Vec<Token>,
    /// For each node, the tokens inside its own nesting marks.
    pub(super) spans: Vec<Range<u32>>,
    /// By node.
    pub(super) marks: Vec<Marks>,
    bytes: Vec<u8>,
}

pub(super) struct Token {
    pub kind: TokenKind,
    pub marks: Marks,
    /// How many function bodies it is in.
    pub body_depth: u32,
    /// Of its text.
    pub hash: u64,
    text: Range<u32>,
}

/// The numbers are hashed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    Word = 1,
    Text = 2,
    Open = 3,
    Close = 4,
    Directive = 5,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Marks(u16);

impl Marks {
    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u16 != 0
    }
}

impl Tokens {
    pub fn new(scheme: &Scheme, root: Node) -> Self {
        Self::with_findings(scheme, root).0
    }

    pub(super) fn with_findings<'s>(scheme: &'s Scheme, root: Node) -> (Self, Findings<'s>) {
        let mut marks = vec![Marks::default(); root.descendants().len()];
        let mut findings = Findings::new(marks.len());
        scheme.query.each_match(root, |found| {
            for (capture, node) in found.known() {
                match capture {
                    Capture::Mark(mark) => marks[node as usize].0 |= 1 << mark as u16,
                    Capture::Role(role) => {
                        findings.add(role, node, &found, scheme.query.property(found.pattern, WORD))
                    }
                }
            }
        });
        findings.settle();
        let mut tokens = Self {
            list: Vec::with_capacity(marks.len()),
            spans: vec![0..0; marks.len()],
            bytes: Vec::with_capacity(root.source().len()),
            marks,
        };
        if tokens.marks[root.index()].has(Mark::Lexed) {
            tokens.read_lexed(scheme, root);
            return (tokens, findings);
        }
        let mut walk = Walk { scheme, tokens, pending: vec![Work::Enter(root)], open_bodies: 0 };
        while let Some(work) = walk.pending.pop() {
            walk.perform(work);
        }
        (walk.tokens, findings)
    }

    pub(super) fn at(&self, node: Node) -> &[Token] {
        let span = &self.spans[node.index()];
        self.list.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// With the node's own nesting marks.
    pub(super) fn outer_span(&self, node: Node) -> Range<u32> {
        let span = self.spans[node.index()].clone();
        let marks = u32::from(nests(self.marks[node.index()]) && !span.is_empty());
        span.start - marks..span.end + marks
    }

    /// Appends a token to what is to be hashed.
    pub(super) fn write(&self, index: u32, bytes: &mut Vec<u8>) {
        let token = &self.list[index as usize];
        bytes.push(token.kind as u8);
        bytes.extend((token.text.len() as u32).to_le_bytes());
        bytes.extend(self.text(token));
    }

    pub(super) fn push(&mut self, kind: TokenKind, text: &[u8]) -> &mut Token {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(text);
        let (hash, text) = (xxh3_64(text), start..self.bytes.len() as u32);
        self.list.push_mut(Token { kind, marks: Marks::default(), body_depth: 0, hash, text })
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Whether the token is a word, and its text. Nesting is spelt as brackets that are no words.
    pub fn spelling(&self, index: usize) -> (bool, &[u8]) {
        let token = &self.list[index];
        match token.kind {
            TokenKind::Open => (false, b"\0("),
            TokenKind::Close => (false, b"\0)"),
            kind => (kind == TokenKind::Word, self.text(token)),
        }
    }

    pub fn span_of(&self, node: Node) -> Range<usize> {
        let span = &self.spans[node.index()];
        span.start as usize..span.end.max(span.start) as usize
    }

    /// The marks of nesting that lie just around the node's tokens.
    pub fn nesting_of(&self, node: Node) -> Option<[usize; 2]> {
        let span = self.span_of(node);
        let around = [span.start.checked_sub(1)?, span.end];
        let kinds = around.map(|index| self.list.get(index).map(|token| token.kind));
        (kinds == [Some(TokenKind::Open), Some(TokenKind::Close)]).then_some(around)
    }

    pub(super) fn text(&self, token: &Token) -> &[u8] {
        &self.bytes[token.text.start as usize..token.text.end as usize]
    }
}

enum Work<'t> {
    Enter(Node<'t>),
    /// Goes on inside `parent` from the offset, at which `next` is the next child.
    Resume {
        parent: Node<'t>,
        next: Option<Node<'t>>,
        offset: u32,
    },
    Emit(TokenKind, Vec<u8>),
    Exit(Node<'t>),
}

/// Keeps its own stack, since code can nest deeper than a thread's.
struct Walk<'s, 't> {
    scheme: &'s Scheme,
    tokens: Tokens,
    pending: Vec<Work<'t>>,
    open_bodies: u32,
}

impl<'t> Walk<'_, 't> {
    fn perform(&mut self, work: Work<'t>) {
        match work {
            Work::Enter(node) => self.enter(node),
            Work::Resume { parent, next, offset } => {
                self.loose_text(parent.source(), offset, next.map_or(parent.end(), Node::start));
                if let Some(child) = next {
                    let (next, offset) = (child.next_sibling(), child.end());
                    self.pending.push(Work::Resume { parent, next, offset });
                    self.enter(child);
                }
            }
            Work::Emit(kind, text) => self.emit(kind, &text, Marks::default()),
            Work::Exit(node) => self.exit(node),
        }
    }

    fn enter(&mut self, node: Node<'t>) {
        let marks = self.tokens.marks[node.index()];
        if marks.has(Mark::Ignore) && !marks.has(Mark::Keep) {
            return;
        }
        self.open_bodies += u32::from(marks.has(Mark::Body));
        if nests(marks) {
            self.emit(TokenKind::Open, b"", Marks::default());
        }
        self.tokens.spans[node.index()].start = self.tokens.list.len() as u32;
        if node.is_extra() && !marks.has(Mark::Literal) {
            let directives = self.scheme.directives.as_ref();
            if let Some(directive) = directives.and_then(|regex| regex.find(node.text())) {
                self.emit(TokenKind::Directive, directive.as_str().trim_end().as_bytes(), marks);
            }
        } else if marks.has(Mark::Literal) {
            self.pending.push(Work::Exit(node));
            return self.literal(node);
        } else if !node.is_leaf() {
            let next = node.children_with_extras().next();
            self.pending.push(Work::Exit(node));
            return self.pending.push(Work::Resume { parent: node, next, offset: node.start() });
        } else if !node.text().is_empty() {
            self.emit(TokenKind::Word, node.text().as_bytes(), marks);
        }
        self.exit(node);
    }

    fn exit(&mut self, node: Node) {
        let marks = self.tokens.marks[node.index()];
        self.tokens.spans[node.index()].end = self.tokens.list.len() as u32;
        if nests(marks) {
            self.emit(TokenKind::Close, b"", Marks::default());
        }
        self.open_bodies -= u32::from(marks.has(Mark::Body));
    }

    fn literal(&mut self, node: Node<'t>) {
        let mut steps: Vec<Work> = Vec::new();
        for piece in (self.scheme.read_literal)(node) {
            match (piece, steps.last_mut()) {
                (Piece::Text(more), Some(Work::Emit(TokenKind::Text, text))) => text.extend(more),
                (Piece::Text(text), _) if text.is_empty() => {}
                (Piece::Text(text), _) => steps.push(Work::Emit(TokenKind::Text, text)),
                (Piece::Word(word), _) => steps.push(Work::Emit(TokenKind::Word, word.into())),
                (Piece::WordAt(_, word), _) => steps.push(Work::Emit(TokenKind::Word, word.into())),
                (Piece::Code(code), _) => steps.push(Work::Enter(code)),
                (Piece::At(_), _) => {}
            }
        }
        self.pending.extend(steps.into_iter().rev());
    }

    /// Text that belongs to no leaf: tokens that the grammar hides, or that a mask hid from it.
    fn loose_text(&mut self, source: &str, start: u32, end: u32) {
        let gap = source.get(start as usize..end as usize).unwrap_or_default();
        // A lone backslash only continues the line.
        let skips_semicolons = self.tokens.marks[0].has(Mark::Unseparated);
        let words = gap.split(|each: char| each.is_whitespace() || skips_semicolons && each == ';');
        for word in words.filter(|word| !matches!(*word, "" | "\\")) {
            self.emit(TokenKind::Word, word.as_bytes(), Marks::default());
        }
    }

    fn emit(&mut self, kind: TokenKind, text: &[u8], marks: Marks) {
        let token = self.tokens.push(kind, text);
        (token.marks, token.body_depth) = (marks, self.open_bodies);
    }
}

fn nests(marks: Marks) -> bool {
    marks.has(Mark::Nest) && !marks.has(Mark::Flat)
}
