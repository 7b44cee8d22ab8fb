//! Parsing one file, within limits.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use tree_sitter::{ParseOptions, Parser};

use crate::comments::{self, Comment};
use crate::deadline::Deadline;
use crate::extract::{self, Declaration};
use crate::facts::Facts;
use crate::fingerprint::{Fingerprint, FormerNames, Scheme, Tokens, Watch};
use crate::grammar::Grammar;
use crate::preprocessed::Preprocessed;
use crate::symbol::Symbol;
use crate::text::{LineIndex, Position, SourceText};
use crate::tree::{Node, Tree};

/// Real files of several megabytes take about a second.
const PARSE_TIME_LIMIT: Duration = Duration::from_secs(20);
/// Hiding one misread construct can uncover the next.
const MASK_ROUNDS: usize = 6;

#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("parsing it took more than {} seconds", PARSE_TIME_LIMIT.as_secs())]
pub struct ParseTimeout;

pub struct ParsedFile<'f> {
    grammar: &'f Grammar,
    text: &'f str,
    tree: Tree,
    lines: LineIndex,
    preprocessed: Preprocessed,
}

/// What is kept of a file once its tree is dropped.
pub struct Extraction {
    /// In source order. The first stands for the module.
    pub symbols: Vec<Symbol>,
    pub facts: Facts,
    pub first_error: Option<Position>,
}

impl<'f> ParsedFile<'f> {
    pub fn new(grammar: &'f Grammar, text: &'f SourceText) -> Result<Self, ParseTimeout> {
        let text = text.as_str();
        let deadline = Deadline::after(PARSE_TIME_LIMIT);
        let mut preprocessed = grammar.preprocess.map(|run| run(text)).unwrap_or_default();
        let prepared = std::mem::take(&mut preprocessed.text);
        let mut masked = Some(prepared).filter(|prepared| prepared.len() == text.len());
        let mut tree = parse(grammar, masked.as_deref().unwrap_or(text), deadline)?;
        for _ in 0..MASK_ROUNDS {
            let seen = masked.as_deref().unwrap_or(text);
            let mask = grammar.mask.filter(|_| !tree.errors().is_empty());
            let next = mask
                .and_then(|mask| mask(seen, tree.errors()))
                .or_else(|| blank_out(grammar, &tree, seen));
            let Some(next) = next.filter(|next| next.len() == text.len()) else { break };
            tree = parse(grammar, &next, deadline)?;
            masked = Some(next);
        }
        tree.attach(&preprocessed.attachments);
        preprocessed.keep_hidden_names(text, masked.as_deref().unwrap_or(text));
        Ok(Self { grammar, text, tree, lines: LineIndex::new(text), preprocessed })
    }

    /// `module_name` names the symbol that stands for the file's top level.
    pub fn extract(&self, module_name: &str) -> Extraction {
        let (declarations, facts) = self.declarations(module_name);
        let tokens = self.tokens(self.grammar.current_scheme());
        let symbols = declarations.into_iter().map(|declaration| {
            let (fingerprint, full_fingerprint, sketch) = tokens.summarize(&declaration);
            Symbol {
                start: self.lines.position(declaration.range.start),
                end: self.lines.position(declaration.range.end),
                name_start: self.lines.position(declaration.name_start),
                name: declaration.name,
                parent: declaration.parent,
                signature: declaration.signature,
                flags: declaration.flags,
                fingerprint,
                full_fingerprint,
                sketch,
            }
        });
        let first_error = self.tree.first_error().map(|offset| self.lines.position(offset));
        Extraction { symbols: symbols.collect(), facts, first_error }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root(self.text)
    }

    /// The byte ranges that did not parse.
    pub fn errors(&self) -> &[Range<u32>] {
        self.tree.errors()
    }

    /// The offsets of the line breaks after which indentation is part of a string's value.
    pub fn breaks_in_strings(&self) -> Vec<u32> {
        self.grammar.current_scheme().breaks_in_strings(self.root())
    }

    /// With the docstrings, in source order.
    pub fn comments(&self) -> Vec<Comment> {
        comments::list(self.tree.root(self.text), &self.lines)
    }

    /// The fingerprint of the symbol at `index` in any version, and as if it had its former names.
    pub fn fingerprint(
        &self,
        index: usize,
        scheme: &Scheme,
        watch: Watch,
        former: Option<FormerNames>,
    ) -> Option<Fingerprint> {
        let (declarations, _) = self.declarations("");
        Some(self.tokens(scheme).fingerprint(declarations.get(index)?, watch, former))
    }

    pub(crate) fn declarations(&self, module_name: &str) -> (Vec<Declaration<'_>>, Facts) {
        let root = self.tree.root(self.text);
        let errors = self.tree.errors();
        extract::extract(self.grammar, root, errors, &self.lines, &self.preprocessed, module_name)
    }

    fn tokens(&self, scheme: &Scheme) -> Tokens {
        Tokens::new(scheme, self.tree.root(self.text))
    }
}

fn blank_out(grammar: &Grammar, tree: &Tree, text: &str) -> Option<String> {
    let (root, mut blanked) = (tree.root(text), None);
    grammar.blank.each_match(root, |found| {
        for token in found.known().map(|(_, id)| root.at(id)) {
            let range = token.start() as usize..token.end() as usize;
            blanked
                .get_or_insert_with(|| text.to_owned())
                .replace_range(range.clone(), &" ".repeat(range.len()));
        }
    });
    blanked
}

fn parse(grammar: &Grammar, text: &str, deadline: Deadline) -> Result<Tree, ParseTimeout> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    PARSER.with_borrow_mut(|parser| {
        // This also resets the parser, which would otherwise resume a parse that timed out.
        parser.set_language(&grammar.language).expect("grammars are built with this tree-sitter");
        let mut keep_going = |_: &_| match deadline.has_passed() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        // A preprocessor line needs its line end, even as the last of the file.
        let lacks_end = grammar.preprocess.is_some() && !text.ends_with('\n');
        let parsed = parser.parse_with_options(
            &mut |offset, _| match lacks_end && offset == text.len() {
                true => b"\n".as_slice(),
                false => text.as_bytes().get(offset..).unwrap_or_default(),
            },
            None,
            Some(ParseOptions::new().progress_callback(&mut keep_going)),
        );
        Ok(Tree::copy(&parsed.ok_or(ParseTimeout)?, &grammar.language, text.len()))
    })
}
