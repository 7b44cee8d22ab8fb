//! The tokens of C and C++, as a preprocessor sees them. The fingerprint `c1` depends on every
//! result here.

use std::ops::Range;

use shadowgraph_syntax::text::stray_bytes::is_stand_in;

/// Longest first. `>>` is missing because formatters join and split the ends of two templates.
const OPERATORS: [&str; 24] = [
    "<<=", "<=>", "...", "->*", "->", "++", "--", "<<", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", "##",
];
const ENCODINGS: [&str; 5] = ["", "L", "u", "U", "u8"];
const MAX_RAW_DELIMITER: usize = 16;

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// How many lines end between it and the token before. Continued lines do not.
    pub line_ends: u32,
    /// Whether an empty line comes between it and the token before.
    pub follows_gap: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Number,
    String,
    Character,
    Punctuation,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(text.len() / 6);
    let (mut start, mut line_ends, mut follows_gap, mut is_line_empty) = (0, 1, false, false);
    loop {
        start +=
            text.as_bytes()[start..].iter().take_while(|it| matches!(it, b' ' | b'\t')).count();
        let Some(first) = text[start..].chars().next() else { return tokens };
        let rest = &text[start..];
        if first == '\n' {
            follows_gap |= is_line_empty;
            (start, line_ends, is_line_empty) = (start + 1, line_ends + 1, true);
        } else if first.is_whitespace() || first == '\u{feff}' {
            start += first.len_utf8();
        } else if let Some(length) = ignored(rest) {
            (start, is_line_empty) = (start + length, false);
        } else {
            let (kind, length) = token(rest, first);
            tokens.push(Token { kind, text: &rest[..length], start, line_ends, follows_gap });
            (start, line_ends, follows_gap, is_line_empty) = (start + length, 0, false, false);
        }
    }
}

/// The tokens of each preprocessor line, from its `#`.
pub fn directives(tokens: &[Token]) -> Vec<Range<usize>> {
    let starts = (0..tokens.len()).filter(|&at| tokens[at].text == "#" && tokens[at].line_ends > 0);
    let length = |at: usize| tokens[at + 1..].iter().take_while(|it| it.line_ends == 0).count();
    starts.map(|at| at..at + 1 + length(at)).collect()
}

/// Whether a directive defines a macro that takes arguments, which one space would undo.
pub fn defines_function(directive: &[Token]) -> bool {
    matches!(directive, [_, define, name, open, ..]
        if define.text == "define" && open.text == "(" && open.start == name.end())
}

/// The length of the comment, or of the line's continuation, that the text starts with.
fn ignored(text: &str) -> Option<usize> {
    if let Some(inside) = text.strip_prefix("/*") {
        return inside.find("*/").map(|end| end + 4);
    }
    if text.starts_with("//") {
        let mut ends = text.match_indices('\n').map(|(at, _)| at);
        return Some(ends.find(|&at| !is_continued(&text[..at])).unwrap_or(text.len()));
    }
    let after = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')?;
    Some(text.len() - after.len())
}

/// In GBK and Shift-JIS, a character's second byte can be that of a backslash.
pub fn is_continued(comment: &str) -> bool {
    comment.strip_suffix('\\').is_some_and(|before| !before.ends_with(is_stand_in))
}

fn token(text: &str, first: char) -> (Kind, usize) {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    if is_digit_at(0) || first == '.' && is_digit_at(1) {
        return (Kind::Number, number(text.as_bytes()));
    }
    let is_part = |each: char| each.is_alphanumeric() || each == '_' || each == '$';
    let ascii = text.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'_').count();
    let length = text[ascii..].find(|each| !is_part(each)).map_or(text.len(), |more| ascii + more);
    let (word, rest) = text.split_at(length);
    let is_raw = word.strip_suffix('R').is_some_and(|encoding| ENCODINGS.contains(&encoding));
    let literal = match rest.as_bytes().first() {
        Some(b'"') if is_raw => raw_string(rest).map(|length| (Kind::String, length)),
        Some(b'"') if ENCODINGS.contains(&word) => quoted(rest).map(|end| (Kind::String, end)),
        Some(b'\'') if ENCODINGS.contains(&word) => quoted(rest).map(|end| (Kind::Character, end)),
        _ => None,
    };
    match literal {
        Some((kind, length)) => (kind, word.len() + length),
        None if !word.is_empty() => (Kind::Word, word.len()),
        None if matches!(first, '(' | ')' | ',' | ';' | '{' | '}') => (Kind::Punctuation, 1),
        None => {
            let operator = OPERATORS.iter().find(|operator| text.starts_with(**operator));
            (Kind::Punctuation, operator.map_or(first.len_utf8(), |operator| operator.len()))
        }
    }
}

fn number(text: &[u8]) -> usize {
    let continues = |at: usize| match text[at] {
        b'+' | b'-' => b"eEpP".contains(&text[at - 1]),
        b'\'' => text.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..text.len()).find(|&at| !continues(at)).unwrap_or(text.len())
}

/// None if the line ends first, as it may in `#error` and `#if 0`.
fn quoted(text: &str) -> Option<usize> {
    let (bytes, mut at, mut has_inner_quote) = (text.as_bytes(), 1, false);
    loop {
        match *bytes.get(at)? {
            b'\\' if bytes.get(at + 1) != Some(&bytes[0]) => at += 2,
            // Quotes inside a string come in pairs, so this is the second byte of a character.
            b'\\' if !has_inner_quote && text[..at].ends_with(is_stand_in) => at += 1,
            b'\\' => (at, has_inner_quote) = (at + 2, !has_inner_quote),
            b'\n' => return None,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

fn raw_string(text: &str) -> Option<usize> {
    let open = text.bytes().take(MAX_RAW_DELIMITER + 2).position(|byte| byte == b'(')?;
    let closing = format!("){}\"", &text[1..open]);
    Some(open + text[open..].find(&closing)? + closing.len())
}
