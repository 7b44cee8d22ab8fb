//! One version of a file that is being rewritten.

use std::ops::Range;

use shadowgraph_languages::Language;
use shadowgraph_syntax::anatomy::{Anatomy, Declared, Mark};
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{ParsedFile, Symbol};

use super::indentation::line_start;
use crate::api::ErrorCode;
use crate::base::prose::indent_of;
use crate::hint::Hint;
use crate::{Error, Result};

pub(super) struct Version<'l> {
    language: &'l Language,
    pub text: SourceText,
    pub symbols: Vec<Symbol>,
    pub anatomy: Anatomy,
    pub errors: Vec<Range<usize>>,
    /// Where the language forbids what its grammar lets pass.
    pub misplaced: Vec<usize>,
    breaks_in_strings: Vec<usize>,
    /// All of a plain file, and the scripts of a component.
    code: Vec<Range<usize>>,
}

/// A symbol in one version, with the stretch of text that is replaced or was written.
pub(super) struct Site<'v> {
    pub version: &'v Version<'v>,
    pub range: Range<usize>,
    pub symbol: usize,
}

impl<'l> Version<'l> {
    pub fn parse(language: &'l Language, text: SourceText) -> Result<Self> {
        let (parsed, code) = ParsedFile::in_place(language.grammar()?, &text).map_err(|cause| {
            refusal(ErrorCode::SyntaxError, cause, "Edit the file another way.")
        })?;
        let offsets = |all: Vec<u32>| all.into_iter().map(|at| at as usize).collect();
        let misplaced = language.definition.misplaced.map(|find| find(parsed.root()));
        Ok(Self {
            language,
            symbols: parsed.extract("").symbols,
            anatomy: language.anatomy()?.run(&parsed),
            errors: parsed.errors().iter().map(|at| at.start as usize..at.end as usize).collect(),
            misplaced: offsets(misplaced.unwrap_or_default()),
            breaks_in_strings: offsets(parsed.breaks_in_strings()),
            code,
            text,
        })
    }

    pub fn with(&self, range: &Range<usize>, replacement: &str) -> Result<Self> {
        let mut text = self.source().to_owned();
        text.replace_range(range.clone(), replacement);
        Self::parse(self.language, SourceText::new(&text))
    }

    pub fn source(&self) -> &str {
        self.text.as_str()
    }

    pub fn is_all_code(&self, range: &Range<usize>) -> bool {
        self.code.iter().any(|code| code.start <= range.start && range.end <= code.end)
    }

    pub fn excerpt(&self, symbol: usize) -> String {
        self.text.lines(self.symbols[symbol].start.line, self.symbols[symbol].end.line)
    }

    pub fn declared(&self, index: usize) -> &Declared {
        &self.anatomy.declarations[index]
    }

    pub fn comment_at(&self, offset: usize) -> Option<&Mark> {
        let comments = &self.anatomy.comments;
        let next = comments.get(comments.partition_point(|comment| comment.range.end <= offset));
        next.filter(|comment| comment.range.start <= offset)
    }

    /// The whole lines that the range touches, each with its offset.
    pub fn lines(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        let mut next = line_start(self.source(), range.start);
        let lines = self.source()[next..].split('\n').map(move |line| {
            next += line.len() + 1;
            (next - line.len() - 1, line)
        });
        lines.take_while(move |(start, _)| *start <= range.end)
    }

    /// Whether the indentation of the line at this offset is part of a string's value.
    pub fn starts_in_string(&self, line: usize) -> bool {
        line.checked_sub(1).is_some_and(|end| self.breaks_in_strings.binary_search(&end).is_ok())
    }

    pub fn starts_with_code(&self, (start, line): (usize, &str)) -> bool {
        !line.trim().is_empty()
            && !self.starts_in_string(start)
            && self.comment_at(start + indent_of(line).len()).is_none()
    }
}

impl<'v> Site<'v> {
    pub fn source(&self) -> &'v str {
        self.version.source()
    }

    pub fn text(&self) -> &'v str {
        &self.source()[self.range.clone()]
    }

    pub fn comments(&self) -> impl Iterator<Item = &'v Mark> {
        let all = self.version.anatomy.comments.iter();
        all.filter(|comment| self.range.contains(&comment.range.start))
    }

    pub fn loose_decorators(&self) -> impl Iterator<Item = &'v Mark> {
        self.version.anatomy.loose.iter().filter(|mark| self.range.contains(&mark.range.start))
    }
}

pub(super) fn refusal(
    code: ErrorCode,
    reason: impl std::fmt::Display,
    hint: impl Into<Hint>,
) -> Error {
    Error::new(code, format!("nothing was written: {reason}"), hint)
}
