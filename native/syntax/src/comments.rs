//! A file's comments and docstrings, as the parser sees them, without their delimiters.
//!
//! It rests on what all grammars share: a comment is an extra node with `comment` in its kind, and
//! a docstring is a string that makes a whole statement.

use crate::text::{LineIndex, Position};
use crate::tree::Node;

const LINE_MARKS: [char; 4] = ['/', '#', '-', ';'];
/// After those, these mark a comment as documentation.
const DOC_MARKS: [char; 2] = ['!', ':'];
const QUOTES: [char; 2] = ['"', '\''];

/// A block comment, a docstring, or a run of line comments.
#[derive(Debug, Clone, PartialEq)]
pub struct Comment {
    /// One line for each of the source's, less the margin that they share.
    pub text: String,
    pub start: Position,
    pub end: Position,
    pub stance: Stance,
}

/// How a comment stands to the code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Before,
    /// At the end of a line of code.
    After,
    /// Inside what it describes.
    Docstring,
}

pub(crate) fn list(root: Node, lines: &LineIndex) -> Vec<Comment> {
    let mut comments: Vec<Comment> = Vec::new();
    let (mut read_to, mut in_run) = (0, false);
    for node in root.descendants() {
        let is_comment = node.is_extra() && node.kind().contains("comment");
        if node.start() < read_to || !is_comment && !is_docstring(node) {
            continue;
        }
        read_to = node.end();
        // Some grammars count the line end as part of a comment.
        let source = node.text().trim_end();
        let start = lines.position(node.start());
        let end = lines.position(node.start() + source.len() as u32);
        let stance = match is_comment {
            true if follows_code(node) => Stance::After,
            true => Stance::Before,
            false => Stance::Docstring,
        };
        let is_line = is_comment && !source.starts_with("/*") && !source.starts_with('=');
        let text = match (is_line, is_comment) {
            (false, true) if source.starts_with('=') => between_fences(source).to_owned(),
            (true, _) => {
                source.trim_start_matches(LINE_MARKS).trim_start_matches(DOC_MARKS).to_owned()
            }
            (false, true) => block_text(source),
            (false, false) => docstring_text(source),
        };
        let continues = |last: &&mut Comment| {
            let is_below = last.end.line + 1 == start.line && last.start.column == start.column;
            in_run && is_line && is_below && stance == Stance::Before
        };
        match comments.last_mut().filter(continues) {
            Some(last) => {
                last.text.extend(["\n", &text]);
                last.end = end;
            }
            None => comments.push(Comment { text, start, end, stance }),
        }
        in_run = is_line;
    }
    comments.into_iter().map(|each| Comment { text: without_margin(&each.text), ..each }).collect()
}

fn is_docstring(node: Node) -> bool {
    let is_whole_statement = |parent: Node| {
        parent.kind() == "expression_statement"
            && (parent.start(), parent.end()) == (node.start(), node.end())
    };
    node.kind() == "string" && node.parent().is_some_and(is_whole_statement)
}

fn follows_code(comment: Node) -> bool {
    let before = comment.source().get(..comment.start() as usize).unwrap_or_default();
    before.chars().rev().take_while(|&each| each != '\n').any(|each| !each.is_whitespace())
}

fn block_text(source: &str) -> String {
    let inside = source.strip_suffix("*/").unwrap_or(source).trim_end_matches('*');
    let mut lines = inside.trim_start_matches(['/', '*', '!']).split('\n');
    let first = lines.next().unwrap_or_default();
    let rest = lines.map(|line| line.trim_start().strip_prefix('*').unwrap_or(line));
    after_opening(first, &rest.collect::<Vec<_>>().join("\n"))
}

/// The lines between `=begin` and `=end`.
fn between_fences(source: &str) -> &str {
    let rest = source.split_once('\n').map_or("", |(_, rest)| rest);
    rest.rsplit_once('\n').map_or("", |(inside, _)| inside)
}

fn docstring_text(source: &str) -> String {
    let quoted = source.trim_start_matches(char::is_alphabetic);
    let width = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
    let inside = quoted.get(width..quoted.len().saturating_sub(width));
    let inside = inside.unwrap_or_else(|| quoted.trim_matches(QUOTES));
    let (first, rest) = inside.split_once('\n').unwrap_or((inside, ""));
    after_opening(first, rest)
}

/// The first line follows the delimiter, so its indentation says nothing about the others'.
fn after_opening(first: &str, rest: &str) -> String {
    format!("{}\n{}", first.trim_start(), without_margin(rest))
}

fn without_margin(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let lines = || text.trim_end().lines().map(str::trim_end);
    let margin = lines().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    lines().map(|line| line.get(margin..).unwrap_or_default()).collect::<Vec<_>>().join("\n")
}
