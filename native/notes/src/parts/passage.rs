//! Finds selected lines again, by short hashes of them and of the lines around them.
//!
//! Their numbers play no part. Where the same lines stood more than once, only what surrounds a
//! copy can tell whose it is, and any doubt ends in an orphan.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shadowgraph_syntax::Sketch;
use shadowgraph_syntax::parts::{sketch_of_text, words};

use super::Mark;
use super::lines::{Line, Lines, weight};

/// How many lines with words are recorded on each side: the first of these that no copy shares.
const REACHES: [u32; 3] = [4, 16, 64];
const MAX_SIDE_LINES: usize = 200;
const MAX_FOREIGN: usize = 16;
/// Lines with this many words are not written twice by chance.
const DISTINCTIVE_WORDS: usize = 8;
/// How many places where it may start, and where it may end, are tried.
const MAX_EDGES: usize = 12;
/// For edited lines that have their neighbours on both sides, on one, and on neither.
const MIN_SIMILARITY: [u8; 3] = [20, 35, 60];
/// With this many of its neighbours around them, any lines are what it has become.
const SURE_CONTEXT: u32 = 3;
const MAX_SUGGESTIONS: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    own: Vec<Mark>,
    /// The lines before it and those after it, the nearest first.
    sides: [Vec<Mark>; 2],
    /// How many other copies stood in what holds it.
    twins: u8,
    /// On each side, the most that any of those had of its neighbours.
    twins_context: [u8; 2],
    /// The first lines in which their surroundings differed from its own.
    foreign: Vec<Mark>,
    /// It had no copy in the whole file.
    is_alone: bool,
    /// It also had many words.
    is_distinctive: bool,
    /// The start of a fingerprint of its tokens, if it is code. 0 if it is not.
    pub tokens: u64,
}

/// Lines are given by their numbers.
#[derive(Debug, PartialEq)]
pub enum Sighting {
    At(RangeInclusive<u32>),
    /// The copies, none of which is clearly its own.
    Perhaps(Vec<RangeInclusive<u32>>),
}

/// Some lines that may be the passage, by their indexes.
#[derive(Clone)]
struct Spot {
    lines: Range<usize>,
    /// How many of its neighbours are on each side.
    context: [u32; 2],
}

impl Passage {
    /// None if a copy in `holder` has the same surroundings, as far as those can be recorded.
    pub fn record(holder: &Lines, file: &Lines, numbers: RangeInclusive<u32>) -> Option<Self> {
        let lines = &holder.list[..];
        let start = lines.partition_point(|line| line.number < *numbers.start());
        let own = start..lines.partition_point(|line| line.number <= *numbers.end());
        let marks: Vec<Mark> = lines.get(own.clone())?.iter().map(|line| line.mark).collect();
        let word_count: usize = lines[own.clone()].iter().map(|it| words(&it.text).count()).sum();
        let mut passage = Self {
            own: Some(marks).filter(|marks| !marks.is_empty())?,
            sides: Default::default(),
            twins: 0,
            twins_context: [0; 2],
            foreign: Vec::new(),
            is_alone: false,
            is_distinctive: false,
            tokens: 0,
        };
        passage.is_alone = passage.copies(file).len() == 1;
        passage.is_distinctive = passage.is_alone && word_count >= DISTINCTIVE_WORDS;
        let twins = REACHES.into_iter().find_map(|reach| {
            passage.sides = [0, 1].map(|side| surroundings(lines, &own, side, reach));
            let mut twins = passage.copies(holder);
            twins.retain(|twin| twin.lines != own);
            twins.iter().all(|twin| twin.context != passage.full_context()).then_some(twins)
        })?;
        passage.twins = u8::try_from(twins.len()).unwrap_or(u8::MAX);
        for side in [0, 1] {
            let most = twins.iter().map(|twin| twin.context[side]).max().unwrap_or(0);
            passage.twins_context[side] = most as u8;
            let foreign: Vec<Mark> = twins
                .iter()
                .filter_map(|twin| passage.first_difference(lines, twin, side))
                .collect();
            passage.foreign.extend(foreign.into_iter().take(MAX_FOREIGN));
        }
        Some(passage)
    }

    /// Seeks it in what holds it, changed or not. The `sketch` is that of its words.
    pub fn find(&self, holder: &Lines, sketch: Option<&Sketch>) -> Sighting {
        let lines = &holder.list[..];
        let copies = self.copies(holder);
        let own = copies.iter().filter(|copy| self.is_own(lines, copy, copies.len()));
        let own = strongest(own);
        let brackets = self.brackets(holder);
        let is_gap = |spot: &&Spot| spot.lines.is_empty();
        let gap = brackets.iter().filter(is_gap).map(Spot::strength).max();
        let edited = self.edited(lines, &brackets, &copies, sketch);
        let edited = edited.filter(|(spot, _)| gap.is_none_or(|gap| gap < spot.strength()));
        let elsewhere = edited.as_ref().map(|(spot, _)| spot.strength()).max(gap).unwrap_or(0);
        let only = copies.first().filter(|_| copies.len() == 1 && self.twins == 0);
        let found = match (own, only, edited) {
            (Some(own), ..) if own.strength() >= elsewhere => Some(own.lines.clone()),
            (_, Some(only), edited)
                if self.is_distinctive
                    && edited.as_ref().is_none_or(|it| it.1 < MIN_SIMILARITY[1]) =>
            {
                Some(only.lines.clone())
            }
            (.., Some((edited, _))) => Some(edited.lines),
            (_, Some(only), None) if self.neighbours_near(lines, only) > elsewhere / 2 => {
                Some(only.lines.clone())
            }
            _ => None,
        };
        let likeliest = copies.iter().take(MAX_SUGGESTIONS).map(|it| numbers(lines, &it.lines));
        found.map_or_else(
            || Sighting::Perhaps(likeliest.collect()),
            |found| Sighting::At(numbers(lines, &found)),
        )
    }

    /// Outside what held it, only lines that stand nowhere else can be its own.
    pub fn find_unchanged(&self, file: &Lines) -> Option<RangeInclusive<u32>> {
        let has_company =
            |copy| self.is_alone && self.neighbours_near(&file.list, copy) >= SURE_CONTEXT;
        match &self.copies(file)[..] {
            [only] if self.is_distinctive || has_company(only) => {
                Some(numbers(&file.list, &only.lines))
            }
            _ => None,
        }
    }

    fn copies(&self, holder: &Lines) -> Vec<Spot> {
        let (lines, (offset, positions)) = (&holder.list[..], holder.rarest(&self.own));
        let starts = positions.iter().filter_map(|at| at.checked_sub(offset));
        let is_copy = |it: &Range<usize>| {
            it.start > 0
                && it.end < lines.len()
                && lines[it.clone()].iter().map(|line| &line.mark).eq(&self.own)
        };
        let copies = starts.map(|start| start..start + self.own.len()).filter(is_copy);
        copies.map(|it| self.spot(lines, it)).collect()
    }

    fn is_own(&self, lines: &[Line], copy: &Spot, copies: usize) -> bool {
        if self.twins == 0 {
            return copy.strength() > 0;
        }
        let is_foreign = |side| {
            self.first_difference(lines, copy, side).is_some_and(|it| self.foreign.contains(&it))
        };
        copy.context == self.full_context()
            || match self.sides_beyond_twins(copy) {
                2 => true,
                1 => copies > usize::from(self.twins) && !is_foreign(0) && !is_foreign(1),
                _ => false,
            }
    }

    /// What lies between lines that were before it and lines that were after it, or next to either.
    fn brackets(&self, holder: &Lines) -> Vec<Spot> {
        let lines = &holder.list[..];
        let (length, last) = (self.own.len(), lines.len() - 1);
        let [starts, ends] = [0, 1].map(|side| self.edges(holder, side));
        let pairs = starts.iter().flat_map(|&start| ends.iter().map(move |&end| start..end));
        let pairs = pairs.filter(|it| it.start <= it.end && it.len() <= 3 * length + 20);
        let after = starts.iter().map(|&start| start..last.min(start + length));
        let before = ends.iter().map(|&end| end.saturating_sub(length).max(1)..end);
        let by_own = holder.positions(&self.own[0]).iter().filter(|at| (1..last).contains(*at));
        let by_own = by_own.take(MAX_EDGES).map(|&start| start..last.min(start + length));
        let one_sided = after.chain(before).chain(by_own).filter(|it| !it.is_empty());
        pairs.chain(one_sided).map(|it| self.spot(lines, it)).collect()
    }

    /// The gaps between lines that have the most of its neighbours on one side, the earliest first
    /// among equals. Each is given by the index of the line after it.
    fn edges(&self, holder: &Lines, side: usize) -> Vec<usize> {
        let (lines, marks) = (&holder.list[..], &self.sides[side]);
        let with_just = |count: usize| {
            let context: u32 = marks[..count].iter().map(weight).sum();
            let (distance, positions) = holder.rarest(&marks[..count]);
            let gaps = positions.iter().filter_map(move |&at| match side {
                0 => Some(at + distance + 1),
                _ => at.checked_sub(distance),
            });
            gaps.filter(move |&at| {
                (1..lines.len()).contains(&at) && self.context(lines, &(at..at), side) == context
            })
        };
        let counts = (1..=marks.len()).rev().filter(|&count| weight(&marks[count - 1]) > 0);
        counts.flat_map(with_just).take(MAX_EDGES).collect()
    }

    /// The one bracket that holds what it has become, with the similarity of that.
    fn edited(
        &self,
        lines: &[Line],
        brackets: &[Spot],
        copies: &[Spot],
        sketch: Option<&Sketch>,
    ) -> Option<(Spot, u8)> {
        let mut found = Vec::new();
        for bracket in brackets.iter().filter(|it| !it.lines.is_empty()) {
            let open_sides = bracket.context.iter().filter(|&&context| context == 0).count();
            let spot = Spot { lines: self.trimmed(lines, &bracket.lines), ..*bracket };
            let text: Vec<&str> = lines[spot.lines.clone()].iter().map(|it| &*it.text).collect();
            let similarity = sketch.map_or(0, |it| it.similarity(&sketch_of_text(&text.join(" "))));
            let is_alike = similarity >= MIN_SIMILARITY[open_sides]
                || open_sides == 0 && spot.strength() >= SURE_CONTEXT;
            let overlaps =
                |it: &Spot| it.lines.start < spot.lines.end && spot.lines.start < it.lines.end;
            let is_allowed = match (copies.iter().any(overlaps), self.twins) {
                (false, 0) => true,
                (false, _) => self.sides_beyond_twins(&spot) > 0,
                (true, 0) => open_sides == 0,
                (true, twins) => {
                    self.sides_beyond_twins(&spot) == 2 && copies.len() > usize::from(twins)
                }
            };
            found.extend((is_alike && is_allowed).then_some((spot, similarity)));
        }
        let best = found.iter().max_by_key(|(spot, similarity)| (spot.strength(), *similarity))?;
        let is_rival = |(other, _): &(Spot, u8)| {
            other.strength() == best.0.strength()
                && (other.lines.end <= best.0.lines.start || best.0.lines.end <= other.lines.start)
        };
        (!found.iter().any(is_rival)).then(|| best.clone())
    }

    /// Without the new lines before its first line or after its last.
    fn trimmed(&self, lines: &[Line], within: &Range<usize>) -> Range<usize> {
        let is = |at: usize, own: Option<&Mark>| own == Some(&lines[at].mark);
        let is_copy = |&at: &usize| {
            lines[at..within.end].iter().map(|line| &line.mark).take(self.own.len()).eq(&self.own)
        };
        if let Some(start) = within.clone().find(is_copy) {
            return start..start + self.own.len();
        }
        let [first, last] =
            [self.own.first(), self.own.last()].map(|own| own.filter(|mark| weight(mark) > 0));
        let start = within.clone().find(|&at| is(at, first)).unwrap_or(within.start);
        let end = (start..within.end).rfind(|&at| is(at, last)).map_or(within.end, |at| at + 1);
        // Its lines may have changed places.
        let is_own =
            |at: &usize| weight(&lines[*at].mark) > 0 && self.own.contains(&lines[*at].mark);
        let earlier = (within.start..start).rev().take_while(is_own).count();
        start - earlier..end + (end..within.end).take_while(is_own).count()
    }

    /// How many of its neighbours are near a copy, whatever has come between them.
    fn neighbours_near(&self, lines: &[Line], copy: &Spot) -> u32 {
        let near = |side: usize| {
            let marks = outwards(lines, &copy.lines, side).take(2 * self.sides[side].len());
            let marks: FxHashSet<Mark> = marks.collect();
            self.sides[side].iter().filter(|mark| marks.contains(*mark)).map(weight).sum::<u32>()
        };
        near(0) + near(1)
    }

    fn spot(&self, lines: &[Line], indexes: Range<usize>) -> Spot {
        Spot { context: [0, 1].map(|side| self.context(lines, &indexes, side)), lines: indexes }
    }

    fn context(&self, lines: &[Line], indexes: &Range<usize>, side: usize) -> u32 {
        let pairs = outwards(lines, indexes, side).zip(&self.sides[side]);
        pairs.take_while(|(now, then)| now == *then).map(|(now, _)| weight(&now)).sum()
    }

    fn full_context(&self) -> [u32; 2] {
        self.sides.each_ref().map(|side| side.iter().map(weight).sum())
    }

    fn sides_beyond_twins(&self, spot: &Spot) -> usize {
        (0..2).filter(|&side| spot.context[side] > u32::from(self.twins_context[side])).count()
    }

    /// The nearest line with words, on one side of a copy, that was not there beside its own.
    fn first_difference(&self, lines: &[Line], copy: &Spot, side: usize) -> Option<Mark> {
        let telling = outwards(lines, &copy.lines, side).filter(|mark| weight(mark) > 0);
        let differs = copy.context[side] < self.full_context()[side];
        telling.filter(|_| differs).nth(copy.context[side] as usize)
    }
}

impl Spot {
    fn strength(&self) -> u32 {
        self.context[0] + self.context[1]
    }
}

/// None if two are as strong.
fn strongest<'s>(spots: impl Iterator<Item = &'s Spot>) -> Option<&'s Spot> {
    let mut spots: Vec<&Spot> = spots.collect();
    spots.sort_by_key(|spot| spot.strength());
    spots.pop().filter(|best| spots.last().is_none_or(|next| next.strength() < best.strength()))
}

/// The marks before the lines, for side 0, or those after them.
fn outwards(lines: &[Line], indexes: &Range<usize>, side: usize) -> impl Iterator<Item = Mark> {
    let before = lines[..if side == 0 { indexes.start } else { 0 }].iter().rev();
    let after = lines[if side == 0 { lines.len() } else { indexes.end }..].iter();
    before.chain(after).take(MAX_SIDE_LINES).map(|line| line.mark)
}

fn surroundings(lines: &[Line], own: &Range<usize>, side: usize, reach: u32) -> Vec<Mark> {
    let mut seen = 0;
    let is_wanted = |mark: &Mark| {
        let has_room = seen < reach;
        seen += weight(mark);
        has_room
    };
    outwards(lines, own, side).take_while(is_wanted).collect()
}

fn numbers(lines: &[Line], indexes: &Range<usize>) -> RangeInclusive<u32> {
    lines[indexes.start].number..=lines[indexes.end - 1].number
}

impl fmt::Display for Passage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lists = [&self.sides[0], &self.sides[1], &self.foreign];
        let flags = u8::from(self.is_distinctive) | u8::from(self.is_alone) << 1;
        let mut bytes = vec![flags, self.twins];
        bytes.extend(self.twins_context);
        bytes.extend(lists.map(|list| list.len() as u8));
        bytes.extend(self.tokens.to_le_bytes());
        bytes.extend(lists.into_iter().chain([&self.own]).flatten().flatten());
        out.write_str(&BASE64_URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Passage {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).map_err(drop)?;
        let (&[flags, twins, twins_before, twins_after, before, after, foreign], rest) =
            bytes.split_first_chunk().ok_or(())?;
        let (&tokens, rest) = rest.split_first_chunk().ok_or(())?;
        let (mut marks, []) = rest.as_chunks() else { return Err(()) };
        let mut take = |count: u8| marks.split_off(..usize::from(count)).map(Vec::from).ok_or(());
        let (sides, foreign) = ([take(before)?, take(after)?], take(foreign)?);
        Ok(Self {
            own: Some(marks.to_vec()).filter(|own| !own.is_empty()).ok_or(())?,
            sides,
            twins,
            twins_context: [twins_before, twins_after],
            foreign,
            is_alone: flags & 2 != 0,
            is_distinctive: flags & 1 != 0,
            tokens: u64::from_le_bytes(tokens),
        })
    }
}
