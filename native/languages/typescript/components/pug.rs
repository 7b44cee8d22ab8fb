//! A Vue template that is written in Pug, in which indentation closes elements.

use super::tags::{Attribute, Dialect, Piece, Scanner, Tag};
use crate::brackets::{bracketed, split_while, string_length};
use crate::markup::is_void;

/// As if it were HTML.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut open, mut rest) = (Vec::new(), Vec::<(usize, &str)>::new(), text);
    // Lines that are indented further than this are a comment.
    let mut comment_from = None;
    while !rest.trim_start().is_empty() {
        let (blank, line) = split_while(rest, char::is_whitespace);
        let indent = blank.len() - blank.rfind('\n').map_or(0, |at| at + 1);
        comment_from = comment_from.filter(|&from| indent > from);
        comment_from = comment_from.or(line.starts_with("//").then_some(indent));
        if comment_from.is_some() {
            rest = split_while(line, |each| each != '\n').1;
            continue;
        }
        while let Some((_, name)) = open.pop_if(|(outer, _)| *outer >= indent) {
            pieces.push(Piece::Close(name));
        }
        rest = line;
        while let Some((tag, after)) = tag(rest) {
            open.extend((!is_void(tag.name)).then_some((indent, tag.name)));
            pieces.push(Piece::Open(tag));
            // `li: a` is one element in another.
            rest = after.strip_prefix(": ").unwrap_or(after);
            if rest.len() == after.len() {
                break;
            }
        }
        let prose;
        (prose, rest) = split_while(rest, |each| each != '\n');
        pieces.extend(Scanner { rest: prose, dialect: Dialect::Vue });
    }
    pieces
}

/// `a.button#pay(:href="link")`, and what follows it.
fn tag(line: &str) -> Option<(Tag<'_>, &str)> {
    let is_in_name = |each: char| each.is_alphanumeric() || "-_".contains(each);
    let (name, rest) = split_while(line, is_in_name);
    let (classes, mut rest) = split_while(rest, |each| is_in_name(each) || ".#".contains(each));
    if rest.len() == line.len() {
        return None;
    }
    let mut attributes = vec![Attribute { name: "class", value: vec![Piece::Text(classes)] }];
    let list = bracketed(rest, |_, text| string_length(text, true));
    if let Some((list, after)) = list.filter(|_| rest.starts_with('(')) {
        attributes.extend(Scanner { rest: list, dialect: Dialect::Vue }.attributes()?);
        rest = after;
    }
    let name = if name.is_empty() { "div" } else { name };
    Some((Tag { name, attributes, is_closed: false }, rest))
}
