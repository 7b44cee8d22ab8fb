//! A text as lines that can be compared without their layout. Notes store these hashes.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::Fingerprint;

use super::{Mark, mark_of};

/// Stands before the first line and after the last.
const EDGE: Mark = [1, 0, 0];
const TAB_WIDTH: usize = 4;

/// Those that are not blank, between two edges. It keeps what searches have worked out, so it is
/// best made once for all the notes in it.
pub struct Lines {
    pub(super) list: Vec<Line>,
    positions: OnceLock<FxHashMap<Mark, Vec<usize>>>,
    /// Parallel to the list: the index of the line that each is indented under.
    pub(super) headings: OnceLock<Vec<Option<usize>>>,
}

#[derive(Clone)]
pub struct Line {
    pub number: u32,
    pub text: Box<str>,
    /// Its lowest bit says whether the line has a word, which `});` has not.
    pub(super) mark: Mark,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let written = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        Self::between_edges(written.map(|(number, text)| Line::new(number, text)))
    }

    /// Those that have these numbers.
    pub fn within(&self, numbers: &RangeInclusive<u32>) -> Self {
        let rest = &self.all()[self.all().partition_point(|line| line.number < *numbers.start())..];
        Self::between_edges(rest.iter().take_while(|line| line.number <= *numbers.end()).cloned())
    }

    fn between_edges(lines: impl Iterator<Item = Line>) -> Self {
        let edge = |number| Line { number, text: Box::default(), mark: EDGE };
        let list = [edge(0)].into_iter().chain(lines).chain([edge(u32::MAX)]).collect();
        Self { list, positions: OnceLock::new(), headings: OnceLock::new() }
    }

    pub fn all(&self) -> &[Line] {
        &self.list[1..self.list.len() - 1]
    }

    /// The indexes in the list that have the mark, in order. They may be those of the edges.
    pub(super) fn positions(&self, mark: &Mark) -> &[usize] {
        let all = self.positions.get_or_init(|| {
            let mut all: FxHashMap<Mark, Vec<usize>> = FxHashMap::default();
            (0..).zip(&self.list).for_each(|(at, line)| all.entry(line.mark).or_default().push(at));
            all
        });
        all.get(mark).map_or(&[], Vec::as_slice)
    }

    /// The index among `marks` of the one that the fewest lines have, with its positions.
    pub(super) fn rarest(&self, marks: &[Mark]) -> (usize, &[usize]) {
        let all = marks.iter().map(|mark| self.positions(mark)).enumerate();
        all.min_by_key(|(_, positions)| positions.len()).unwrap_or_default()
    }

    /// It sees which lines are indented further than which, and the spaces in quotes.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut widths: Vec<usize> = self.all().iter().map(Line::indentation).collect();
        widths.sort_unstable();
        widths.dedup();
        let mut plain = String::new();
        for line in self.all() {
            plain += &widths.partition_point(|&width| width < line.indentation()).to_string();
            plain.push(' ');
            let mut quote = None;
            for each in line.text.trim().chars() {
                match quote {
                    None if each.is_whitespace() && plain.ends_with(' ') => continue,
                    None if matches!(each, '"' | '\'' | '`') => quote = Some(each),
                    Some(open) if open == each && !plain.ends_with('\\') => quote = None,
                    _ => {}
                }
                plain.push(if quote.is_none() && each.is_whitespace() { ' ' } else { each });
            }
            plain.push('\n');
        }
        Fingerprint::of(plain.as_bytes())
    }
}

impl Line {
    fn new(number: u32, text: &str) -> Self {
        let mut mark = mark_of(&text.split_whitespace().collect::<String>().replace('\'', "\""));
        mark[0] = mark[0] & !1 | u8::from(text.contains(char::is_alphanumeric));
        Self { number, text: text.into(), mark }
    }

    pub(super) fn indentation(&self) -> usize {
        let margin = self.text.chars().take_while(|each| each.is_whitespace());
        margin.map(|each| if each == '\t' { TAB_WIDTH } else { 1 }).sum()
    }
}

/// How much it says that this line is there: 1, or 0 for one without a word.
pub(super) fn weight(mark: &Mark) -> u32 {
    u32::from(mark[0] & 1)
}
