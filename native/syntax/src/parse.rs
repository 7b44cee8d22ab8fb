//! One parsed file, and what can be asked of it.

use std::ops::Range;

use crate::comments::{self, Comment};
use crate::extract::{self, Declaration};
use crate::facts::Facts;
use crate::fingerprint::{Fingerprint, FormerNames, Scheme, Tokens, Watch};
use crate::grammar::Grammar;
use crate::preprocessed::Preprocessed;
use crate::reading::{ParseTimeout, Reader, Reading};
use crate::symbol::Symbol;
use crate::text::{LineIndex, Position, SourceText};
use crate::tree::{Node, Tree};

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
        Ok(Self::of(grammar, text.as_str(), Reader::new(grammar).best(text.as_str())?))
    }

    /// With the false syntax errors that a [`Mend`](crate::Mend) takes away.
    pub fn unmended(grammar: &'f Grammar, text: &'f SourceText) -> Result<Self, ParseTimeout> {
        Ok(Self::of(grammar, text.as_str(), Reader::new(grammar).unmended(text.as_str())?))
    }

    fn of(grammar: &'f Grammar, text: &'f str, Reading { tree, preprocessed }: Reading) -> Self {
        Self { grammar, text, tree, lines: LineIndex::new(text), preprocessed }
    }

    /// The path is from the root of the workspace. With an empty one, there are no routes.
    pub fn extract(&self, path: &str) -> Extraction {
        let (declarations, facts) = self.declarations(path);
        let tokens = self.tokens(self.grammar.current_scheme());
        let symbols = declarations.into_iter().map(|declaration| {
            let (fingerprint, full_fingerprint, sketch) = tokens.summarize(&declaration);
            Symbol {
                apart_from_routes: tokens.apart_from_routes(&declaration),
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
        (path, index): (&str, usize),
        scheme: &Scheme,
        watch: Watch,
        former: Option<FormerNames>,
    ) -> Option<Fingerprint> {
        let (declarations, _) = self.declarations(path);
        Some(self.tokens(scheme).fingerprint(declarations.get(index)?, watch, former))
    }

    pub(crate) fn declarations(&self, path: &str) -> (Vec<Declaration<'_>>, Facts) {
        let root = self.tree.root(self.text);
        let errors = self.tree.errors();
        let path = Some(path).filter(|path| !path.is_empty());
        extract::extract(self.grammar, root, errors, &self.lines, &self.preprocessed, path)
    }

    fn tokens(&self, scheme: &Scheme) -> Tokens {
        Tokens::new(scheme, self.tree.root(self.text))
    }
}
