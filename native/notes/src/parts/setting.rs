//! What some lines stood under, which can change their meaning though their text stays.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::lines::{Line, Lines, weight};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// The mark of the line that opened their block, or 0.
    heading: u32,
    /// How often that line stood in what held them.
    count: u32,
    /// How many lines they were indented under.
    depth: u32,
    /// A short hash of the conditionals, loops and comments around them.
    pub conditions: u32,
}

impl Setting {
    /// For lines that start at the number `first`.
    pub fn record(holder: &Lines, first: u32, conditions: u32) -> Self {
        let all = headings(holder, first);
        let heading = all.first().copied().unwrap_or(0);
        Self { heading, count: count(holder, heading), depth: all.len() as u32, conditions }
    }

    /// Whether a block has been put around them, as far as their indentation shows.
    pub fn is_wrapped(&self, holder: &Lines, first: u32) -> bool {
        headings(holder, first).len() > self.depth as usize
    }

    /// Whether their block is still there without them. One whose first line was edited is not.
    pub fn is_left(&self, holder: &Lines, first: u32) -> bool {
        self.heading != 0
            && count(holder, self.heading) >= self.count
            && !headings(holder, first).contains(&self.heading)
    }
}

/// Those of the lines that one is indented under, the nearest first.
fn headings(holder: &Lines, number: u32) -> Vec<u32> {
    let nearest = holder.headings.get_or_init(|| nearest_headings(&holder.list));
    let own = 1 + holder.all().partition_point(|it| it.number < number);
    let outwards = std::iter::successors(nearest[own], |&at| nearest[at]);
    outwards.map(|at| number_of(&holder.list[at])).collect()
}

fn nearest_headings(lines: &[Line]) -> Vec<Option<usize>> {
    // The last line at each margin that is still open, with the heading that it stands for.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    let mut nearest = vec![None];
    for (at, line) in lines.iter().enumerate().skip(1) {
        let margin = line.indentation();
        let outer = open.partition_point(|(other, _)| *other < margin);
        let heading = open[..outer].last().and_then(|(_, heading)| *heading);
        nearest.push(heading);
        if !is_aside(line.text.trim()) {
            // A lone bracket belongs to the line above it that has the same margin.
            let beside = open.get(outer).filter(|(other, _)| *other == margin);
            let above = beside.map_or(heading, |(_, heading)| *heading);
            open.truncate(outer);
            open.push((margin, if weight(&line.mark) > 0 { Some(at) } else { above }));
        }
    }
    nearest
}

/// Comments and directives are indented at will.
fn is_aside(text: &str) -> bool {
    ["#", "//", "/*", "*"].iter().any(|mark| text.starts_with(mark)) && !text.ends_with('{')
}

fn count(holder: &Lines, mark: u32) -> u32 {
    let [first, second, third, 0] = mark.to_le_bytes() else { return 0 };
    let positions = holder.positions(&[first, second, third]);
    let before = |end: usize| positions.partition_point(|&at| at < end);
    (before(holder.list.len() - 1) - before(1)) as u32
}

fn number_of(line: &Line) -> u32 {
    let [first, second, third] = line.mark;
    u32::from_le_bytes([first, second, third, 0])
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:x} {:x} {:x} {:x}", self.heading, self.count, self.depth, self.conditions)
    }
}

impl FromStr for Setting {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [heading, count, depth, conditions] = super::hex_numbers(text)?;
        Ok(Self { heading, count, depth, conditions })
    }
}
