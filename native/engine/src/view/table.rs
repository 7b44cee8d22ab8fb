//! The symbols of one version of one file.

use std::sync::OnceLock;

use shadowgraph_languages::Language;
use shadowgraph_notes::matching::Candidate;
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::Symbol;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::{Position, SourceText};

use crate::Result;
use crate::source::{self, Skip};

pub(crate) struct Table {
    pub path: RepoPath,
    /// The first stands for the file's top level.
    pub symbols: Vec<Symbol>,
    pub error_line: Option<u32>,
    /// Filled in by the first anchor that needs it.
    pub unmended: OnceLock<Vec<Symbol>>,
    family: &'static str,
    candidates: OnceLock<Vec<Candidate>>,
}

impl Table {
    pub fn parse(
        language: &Language,
        path: &RepoPath,
        text: &SourceText,
    ) -> Result<std::result::Result<Self, Skip>> {
        let extraction = source::extract(language, path.as_str(), text)?;
        Ok(extraction.map(|found| {
            Self::new(language, path, found.symbols, found.first_error.map(|at| at.line))
        }))
    }

    pub fn new(
        language: &Language,
        path: &RepoPath,
        symbols: Vec<Symbol>,
        error_line: Option<u32>,
    ) -> Self {
        Self {
            path: path.clone(),
            symbols,
            error_line,
            unmended: OnceLock::new(),
            family: language.definition.family,
            candidates: OnceLock::new(),
        }
    }

    pub fn place(&self, index: usize) -> Place {
        Place::Symbol(self.path.clone(), self.symbols[index].name.clone())
    }

    /// Parallel to `symbols`.
    pub fn candidates(&self) -> &[Candidate] {
        self.candidates
            .get_or_init(|| Candidate::for_symbols(&self.path, &self.symbols, self.family))
    }

    /// The whole lines of a symbol.
    pub fn excerpt(&self, index: usize, text: &SourceText) -> String {
        text.lines(self.symbols[index].start.line, self.symbols[index].end.line)
    }

    pub fn is_test_only(&self, index: usize) -> bool {
        self.symbols[index].flags.contains(Flags::TEST_ONLY)
    }

    /// The innermost symbol there.
    pub fn symbol_at(&self, at: Position) -> Option<usize> {
        let named_here = |index: &usize| self.symbols[*index].name_start == at;
        let around =
            |index: &usize| (self.symbols[*index].start..=self.symbols[*index].end).contains(&at);
        (1..self.symbols.len()).find(named_here).or_else(|| (1..self.symbols.len()).rfind(around))
    }

    /// The innermost symbol on the line, but a function that is named there rather than its locals.
    pub fn symbol_on_line(&self, line: u32) -> Option<usize> {
        let all = || 1..self.symbols.len();
        let named_here = || all().filter(|&index| self.symbols[index].name_start.line == line);
        let around = |index: &usize| {
            (self.symbols[*index].start.line..=self.symbols[*index].end.line).contains(&line)
        };
        named_here()
            .find(|&index| self.symbols[index].name.kind.is_callable())
            .or_else(|| named_here().next())
            .or_else(|| all().rfind(around))
    }
}
