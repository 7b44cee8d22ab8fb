//! One parsed file, and what can be asked of it.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use crate::comments::{self, Comment};
use crate::extract::{self, Declaration};
use crate::facts::{Facts, Usage};
use crate::fingerprint::{FormerNames, Printer, Prints, Scan, Scheme, Watch};
use crate::grammar::Grammar;
use crate::occurrences::{self, Occurrence};
use crate::preprocessed::Preprocessed;
use crate::reading::{ParseTimeout, Reader, Reading};
use crate::symbol::Symbol;
use crate::text::{LineIndex, Position, SourceText};
use crate::transcript::Transcript;
use crate::tree::{Node, Tree};

pub struct ParsedFile<'f> {
    grammar: &'f Grammar,
    /// What the tree's offsets are in: the file's text, or else its transcript.
    text: Cow<'f, str>,
    tree: Tree,
    pub(crate) lines: LineIndex,
    pub(crate) preprocessed: Preprocessed,
    refusal: Option<String>,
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
        Self::at_path(grammar, text, "")
    }

    /// The names of some symbols come from the path, though no token does.
    pub fn at_path(
        grammar: &'f Grammar,
        text: &'f SourceText,
        path: &str,
    ) -> Result<Self, ParseTimeout> {
        Self::read(grammar, text.as_str(), path, Reader::best)
    }

    /// With the false syntax errors that a [`Mend`](crate::Mend) takes away.
    pub fn unmended(grammar: &'f Grammar, text: &'f SourceText) -> Result<Self, ParseTimeout> {
        Self::read(grammar, text.as_str(), "", Reader::unmended)
    }

    /// As code throughout, even if the grammar's files are in another format.
    pub fn plain(grammar: &'f Grammar, text: &'f SourceText) -> Result<Self, ParseTimeout> {
        Ok(Self::of(grammar, text.as_str(), Reader::new(grammar).best(text.as_str())?))
    }

    /// Only the code that can be rewritten where it stands, with the byte ranges of that. Every
    /// offset in the result is one in the file.
    pub fn in_place(
        grammar: &'f Grammar,
        text: &'f SourceText,
    ) -> Result<(Self, Vec<Range<usize>>), ParseTimeout> {
        let Some(transcribe) = grammar.transcribe else {
            let whole = 0..text.as_str().len();
            return Ok((Self::plain(grammar, text)?, vec![whole]));
        };
        let transcript = Transcript::of(text.as_str(), "", transcribe);
        let reading = Reader::new(grammar).best(&transcript.scripts_in_place())?;
        Ok((Self::of(grammar, text.as_str(), reading), transcript.scripts))
    }

    fn read(
        grammar: &'f Grammar,
        text: &'f str,
        path: &str,
        read: fn(Reader<'f>, &str) -> Result<Reading, ParseTimeout>,
    ) -> Result<Self, ParseTimeout> {
        let Some(transcribe) = grammar.transcribe else {
            return Ok(Self::of(grammar, text, read(Reader::new(grammar), text)?));
        };
        let Transcript { code, origins, refusal, .. } = Transcript::of(text, path, transcribe);
        let mut parsed = Self::of(grammar, text, read(Reader::new(grammar), &code)?);
        (parsed.text, parsed.lines.origins, parsed.refusal) = (code.into(), origins, refusal);
        Ok(parsed)
    }

    fn of(grammar: &'f Grammar, text: &'f str, Reading { tree, preprocessed }: Reading) -> Self {
        let lines = LineIndex::new(text);
        Self { grammar, text: text.into(), tree, lines, preprocessed, refusal: None }
    }

    /// Why its code could not be taken out of it.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The path is from the root of the workspace. With an empty one, there are no routes.
    pub fn extract(&self, path: &str) -> Extraction {
        let (declarations, facts) = self.declarations(path);
        let scan = Scan::new(self.grammar.current_scheme(), self.root(), path);
        let printer = Printer::new(&scan, self.root(), &declarations, &self.preprocessed);
        let summaries: Vec<_> = declarations.iter().map(|it| printer.summarize(it)).collect();
        let symbols =
            declarations.into_iter().zip(summaries).map(|(declaration, summary)| Symbol {
                apart_from_routes: summary.apart_from_routes,
                start: self.lines.position(declaration.range.start),
                end: self.lines.end_position(declaration.range.start, declaration.range.end),
                name_start: self.lines.position(declaration.name_start),
                name: declaration.name,
                parent: declaration.parent,
                signature: declaration.signature,
                holder: declaration.holder.map(|name| name.text().to_owned()),
                flags: declaration.flags,
                fingerprint: summary.fingerprint,
                full_fingerprint: summary.full_fingerprint,
                additions: summary.additions,
                sketch: summary.sketch,
            });
        let first_error = self.tree.first_error().map(|offset| self.lines.position(offset));
        Extraction { symbols: symbols.collect(), facts, first_error }
    }

    /// For each symbol: whether its name is all that it says, as in `DEBUG = True` or a function
    /// that returns a constant.
    pub fn bare_symbols(&self, path: &str) -> Vec<bool> {
        let (declarations, facts) = self.declarations(path);
        let tokens = Scan::new(self.grammar.current_scheme(), self.root(), path).tokens;
        let mut bare: Vec<bool> = declarations.iter().map(|it| !tokens.has_substance(it)).collect();
        for reference in facts.references.iter().filter(|each| each.usage != Usage::Type) {
            let index = reference.within.0 as usize;
            let Some(user) = declarations.get(index) else { continue };
            let is_in_body = reference.at > self.lines.position(user.name_start);
            bare[index] &= !(user.name.kind.is_callable() && is_in_body);
        }
        bare
    }

    /// Its offsets are those of the transcript, if the file has one.
    pub fn root(&self) -> Node<'_> {
        self.tree.root(&self.text)
    }

    /// The byte ranges of the file that did not parse.
    pub fn errors(&self) -> Vec<Range<u32>> {
        let in_file = |offset| self.lines.origins.offset_in_file(offset);
        self.tree.errors().iter().map(|error| in_file(error.start)..in_file(error.end)).collect()
    }

    /// The offsets of the line breaks after which indentation is part of a string's value.
    pub fn breaks_in_strings(&self) -> Vec<u32> {
        self.grammar.current_scheme().breaks_in_strings(self.root())
    }

    /// With the docstrings, in source order.
    pub fn comments(&self) -> Vec<Comment> {
        comments::list(self.root(), &self.lines)
    }

    /// How words stand in the code. They are given in order, as bytes of [`Self::root`]'s source.
    pub fn occurrences(&self, words: &[Range<usize>]) -> Vec<Occurrence> {
        occurrences::classify(self.root(), (&self.lines, &self.grammar.settings.mentions), words)
    }

    /// The fingerprints of the symbol at `index` in any version, and as if it had its former names.
    pub fn prints(
        &self,
        (path, index): (&str, usize),
        scheme: &Scheme,
        watch: Watch,
        former: Option<FormerNames>,
    ) -> Option<Prints> {
        let ((declarations, _), scan) =
            (self.declarations(path), Scan::new(scheme, self.root(), path));
        let printer = Printer::new(&scan, self.root(), &declarations, &self.preprocessed);
        Some(printer.prints(declarations.get(index)?, watch, former))
    }

    /// For each symbol, the lines of the code that counts among its surroundings.
    pub fn surrounding_lines(&self, path: &str) -> Vec<Vec<RangeInclusive<u32>>> {
        let (declarations, _) = self.declarations(path);
        let scan = Scan::new(self.grammar.current_scheme(), self.root(), path);
        let printer = Printer::new(&scan, self.root(), &declarations, &self.preprocessed);
        let line = |offset| self.lines.position(offset).line;
        let lines = |code: Range<u32>| line(code.start)..=line(code.end);
        let of = |each| printer.surrounding_code(each).into_iter().map(lines).collect();
        declarations.iter().map(of).collect()
    }

    pub(crate) fn declarations(&self, path: &str) -> (Vec<Declaration<'_>>, Facts) {
        let root = self.root();
        let errors = self.tree.errors();
        let path = Some(path).filter(|path| !path.is_empty());
        extract::extract(self.grammar, root, errors, &self.lines, &self.preprocessed, path)
    }
}
