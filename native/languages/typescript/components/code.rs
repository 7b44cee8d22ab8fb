//! The JavaScript that can hide a bracket or a comma.

use crate::brackets::{comment_length, string_length};

/// A value comes next after these, and not an operator.
pub const BEFORE_VALUE: [char; 11] = ['(', ',', '=', ':', '[', '!', '&', '|', '?', '{', ';'];

pub fn opaque(before: &str, text: &str) -> Option<usize> {
    match text.as_bytes().first()? {
        b'`' => Some(template_length(text)),
        b'/' => comment_length(text).or_else(|| {
            let before = before.trim_end();
            (before.is_empty() || before.ends_with(BEFORE_VALUE)).then(|| regex_length(text))?
        }),
        _ => string_length(text, false),
    }
}

/// Whether it has nothing but comments.
pub fn is_blank(code: &str) -> bool {
    let mut rest = code.trim_start();
    while let Some(length) = comment_length(rest) {
        rest = rest[length..].trim_start();
    }
    rest.is_empty()
}

/// Its names, and the words in its strings and comments too.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|each: char| !each.is_alphanumeric() && !"_$".contains(each));
    words.filter(|word| word.starts_with(|first: char| !first.is_numeric()))
}

fn template_length(text: &str) -> usize {
    let (bytes, mut open, mut at) = (text.as_bytes(), vec![b'`'], 1);
    while let (Some(&inner), Some(&byte)) = (open.last(), bytes.get(at)) {
        match (inner, byte) {
            (b'`', b'\\') => at += 1,
            (b'`', b'`') | (b'{', b'}') => drop(open.pop()),
            (b'`', b'$') if bytes.get(at + 1) == Some(&b'{') => {
                open.push(b'{');
                at += 1;
            }
            (b'{', b'`' | b'{') => open.push(byte),
            (b'{', b'"' | b'\'') => at += string_length(&text[at..], false).map_or(0, |it| it - 1),
            _ => {}
        }
        at += 1;
    }
    at.min(text.len())
}

fn regex_length(text: &str) -> Option<usize> {
    let (mut bytes, mut is_in_class) = (text.bytes().enumerate().skip(1), false);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'[' | b']' => is_in_class = byte == b'[',
            b'/' if !is_in_class => return Some(at + 1),
            b'\n' => break,
            _ => {}
        }
    }
    None
}
