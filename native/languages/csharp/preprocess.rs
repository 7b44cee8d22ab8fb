//! Makes comments of preprocessor lines, so that the grammar reads every branch of an `#if`. Where
//! the branches cannot stand one after another, only the first is read. The fingerprints `cs1` and
//! `cs2` depend on every result here.

use std::ops::Range;

use shadowgraph_syntax::{Preprocessed, SpeltName};

use super::lexer::tokens;
use crate::branches::Branches;

/// An `#if` that has not ended yet.
struct Conditional {
    start: usize,
    /// How many brackets were open at its start.
    depth: i64,
    /// Whether every branch so far holds only whole statements, members or elements of a list.
    is_whole: bool,
    /// Where its second branch starts, and how many brackets were open there.
    second: Option<(usize, i64)>,
}

pub fn preprocess(text: &str) -> Preprocessed {
    if !text.lines().any(|line| line.trim_start().starts_with('#')) {
        return Preprocessed::default();
    }
    let mut seen = text.as_bytes().to_vec();
    let mut open: Vec<Conditional> = Vec::new();
    let (mut unusual, mut hidden, mut branches) = (Vec::new(), Vec::new(), Branches::default());
    let (mut depth, mut is_between) = (0, true);
    for (start, token) in tokens(text) {
        let Some(directive) = token.strip_prefix('#').filter(|rest| !rest.is_empty()) else {
            depth += i64::from(matches!(token, "(" | "[" | "{"))
                - i64::from(matches!(token, ")" | "]" | "}"));
            is_between = matches!(token, ";" | "{" | "}" | "]" | ",");
            continue;
        };
        comment_out(&mut seen, start..start + token.len(), false);
        let words: Vec<&str> = tokens(directive).into_iter().map(|(_, word)| word).collect();
        branches.add(start as u32..(start + token.len()) as u32, &words);
        let name = directive.trim_start().split(|each: char| !each.is_ascii_alphabetic()).next();
        match (name.unwrap_or_default(), open.last_mut()) {
            ("if", _) => {
                open.push(Conditional { start, depth, is_whole: is_between, second: None })
            }
            (name @ ("elif" | "else" | "endif"), Some(inner)) => {
                inner.is_whole &= is_between && depth == inner.depth;
                unusual.extend((name == "endif").then_some(inner.start as u32..start as u32));
                if name != "endif" {
                    inner.second.get_or_insert((start, depth));
                } else if let Some(Conditional { is_whole: false, second: Some(second), .. }) =
                    open.pop()
                {
                    comment_out(&mut seen, second.0..start + token.len(), true);
                    while hidden.pop_if(|inner: &mut Range<usize>| inner.start > second.0).is_some()
                    {
                    }
                    hidden.push(second.0..start);
                    depth = second.1;
                }
            }
            _ => {}
        }
    }
    Preprocessed {
        text: String::from_utf8(seen).unwrap_or_default(),
        names: hidden.into_iter().flat_map(|range| calls_in(text, range)).collect(),
        unusual,
        branches: branches.finish(),
        ..Preprocessed::default()
    }
}

/// A capital tells the name of a method from a keyword.
fn calls_in(text: &str, range: Range<usize>) -> Vec<SpeltName> {
    let tokens = tokens(&text[range.clone()]);
    let place = |at: usize| {
        let start = (range.start + tokens[at].0) as u32;
        start..start + tokens[at].1.len() as u32
    };
    let is_call =
        |&at: &usize| tokens[at].1.starts_with(char::is_uppercase) && tokens[at + 1].1 == "(";
    let call = |at: usize| {
        let owner = at.checked_sub(2).filter(|owner| tokens[owner + 1].1 == ".");
        SpeltName { qualifiers: Vec::from_iter(owner.map(place)), name: place(at), is_called: true }
    };
    (0..tokens.len().saturating_sub(1)).filter(is_call).map(call).collect()
}

fn comment_out(text: &mut [u8], range: Range<usize>, spans_lines: bool) {
    let hidden = &mut text[range];
    hidden.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    hidden[..2].copy_from_slice(if spans_lines { b"/*" } else { b"//" });
    if let (true, [.., star, slash]) = (spans_lines, hidden) {
        (*star, *slash) = (b'*', b'/');
    }
}
