//! Chosen lines of a [`Document`]. A file may have thousands of notes on lines, so whatever needs a
//! look at all of it is worked out once.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::setting::Conditions;
use shadowgraph_notes::parts::Lines;
use shadowgraph_syntax::parts::{self, Part, sketch_of_text};
use shadowgraph_syntax::text::LineIndex;
use shadowgraph_syntax::{ParsedFile, RangePrints, Symbol, SymbolKind};

use super::parts::Document;
use super::{Table, View};
use crate::Result;
use crate::base::locks::locked;

pub const WHOLE_FILE: RangeInclusive<u32> = 1..=u32::MAX;

#[derive(Default)]
pub(super) struct KnownLines {
    index: OnceLock<LineIndex>,
    all: OnceLock<Arc<Lines>>,
    /// Those of the symbols that hold some.
    of_holders: Mutex<FxHashMap<RangeInclusive<u32>, Arc<Lines>>>,
    syntax: OnceLock<Syntax>,
}

/// What is kept of the file's tree.
struct Syntax {
    /// None if it is not code throughout.
    prints: Option<RangePrints>,
    conditions: Conditions,
}

impl Document {
    pub fn all_lines(&self) -> &Arc<Lines> {
        self.lines.all.get_or_init(|| Arc::new(Lines::new(self.text.as_str())))
    }

    /// Those of a symbol or of the whole file, in which chosen lines are sought.
    pub fn holder(&self, numbers: RangeInclusive<u32>) -> Arc<Lines> {
        if numbers == WHOLE_FILE {
            return self.all_lines().clone();
        }
        let mut known = locked(&self.lines.of_holders);
        known.entry(numbers).or_insert_with_key(|it| Arc::new(self.all_lines().within(it))).clone()
    }

    pub fn has_line(&self, number: u32) -> bool {
        self.start_of(number) < self.text.as_str().len()
    }

    /// The lines as a symbol, after just those of `code` that are around them. None if they are all
    /// blank.
    pub fn lines(
        &self,
        code: Option<&Table>,
        numbers: RangeInclusive<u32>,
    ) -> Option<(Arc<Table>, usize)> {
        let lines = self.all_lines().within(&numbers);
        let (first, last) = (lines.all().first()?, lines.all().last()?);
        let start = self.start_of(first.number) + first.text.len() - first.text.trim_start().len();
        let range = start..self.start_of(last.number) + last.text.len();
        let mut symbols = code.map_or_else(Vec::new, |it| around(it, first.number, last.number));
        let part = Part {
            kind: SymbolKind::Lines,
            qualified: format!("{}-{}", first.number, last.number),
            parent: symbols.len().saturating_sub(1) as u32,
            name_start: start,
            is_implied: false,
            fingerprint: lines.fingerprint(),
            sketch: sketch_of_text(&self.text.as_str()[range.clone()]),
            range,
        };
        parts::append_in(&mut symbols, self.text.as_str(), self.index(), vec![part]);
        let index = symbols.len() - 1;
        Some((Arc::new(Table::of_parts(&self.path, symbols, None)), index))
    }

    /// Part of a fingerprint of the code in those lines, which formatting leaves alone. 0 if they
    /// are no code, or not code alone.
    pub fn tokens_in(&self, view: &View, numbers: RangeInclusive<u32>) -> Result<u64> {
        let (prints, bytes) = (self.syntax(view)?.prints.as_ref(), self.bytes_of(numbers));
        let found = prints.and_then(|it| it.within(bytes.start as u32..bytes.end as u32));
        Ok(found.and_then(|it| it.0.first_chunk().copied()).map_or(0, u64::from_le_bytes))
    }

    /// A short hash of what decides the meaning of those lines, apart from their words.
    pub fn conditions_at(&self, view: &View, numbers: RangeInclusive<u32>) -> Result<u32> {
        let bytes = self.bytes_of(numbers);
        let lines = self.text.as_str().get(bytes.clone()).unwrap_or_default();
        Ok(self.syntax(view)?.conditions.around(bytes.start, lines))
    }

    fn syntax(&self, view: &View) -> Result<&Syntax> {
        if let Some(known) = self.lines.syntax.get() {
            return Ok(known);
        }
        let language = view.language(&self.path);
        let code = language.filter(|it| it.definition.host.is_none());
        let grammar = code.map(|language| language.grammar()).transpose()?;
        let scheme = code.map(|language| language.scheme_of_parts()).transpose()?;
        let parsed = grammar.and_then(|grammar| ParsedFile::new(grammar, &self.text).ok());
        let conditions = Conditions::of(
            (self.path.split().1, language.map(|language| language.definition)),
            (self.text.as_str(), parsed.as_ref().map(ParsedFile::root)),
        );
        let prints = parsed.zip(scheme).map(|(parsed, scheme)| parsed.range_prints(scheme));
        Ok(self.lines.syntax.get_or_init(|| Syntax { prints, conditions }))
    }

    fn bytes_of(&self, numbers: RangeInclusive<u32>) -> Range<usize> {
        self.start_of(*numbers.start())..self.start_of(numbers.end() + 1)
    }

    fn start_of(&self, line: u32) -> usize {
        self.index().start_of(line).unwrap_or(self.text.as_str().len())
    }

    fn index(&self) -> &LineIndex {
        self.lines.index.get_or_init(|| LineIndex::new(self.text.as_str()))
    }
}

/// From the top level to the last symbol that holds both lines, each inside the one before.
fn around(code: &Table, first: u32, last: u32) -> Vec<Symbol> {
    let holds = |&index: &usize| [first, last].iter().all(|it| code.lines_of(index).contains(it));
    let holder = code.declared().rfind(holds).unwrap_or(TOP_LEVEL);
    let mut chain = Vec::from_iter(std::iter::once(holder).chain(code.around(holder)));
    chain.reverse();
    let inside =
        |(at, symbol): (u32, &Symbol)| Symbol { parent: at.saturating_sub(1), ..symbol.clone() };
    (0..).zip(chain.into_iter().filter_map(|index| code.symbols.get(index))).map(inside).collect()
}
