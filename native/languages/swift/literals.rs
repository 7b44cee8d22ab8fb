//! A file as the fingerprint `swift1` reads it: by its tokens, since the grammar groups operators
//! otherwise than the compiler does.

use shadowgraph_syntax::{Node, Piece};

use super::layout::{spellings, starts_statement};
use super::lexer::{Kind, Token, tokens};
use super::outline::{is_spaced, mark};
use crate::literals::number;

pub fn read(root: Node<'_>) -> Vec<Piece<'_>> {
    let tokens = tokens(root.source());
    let mut pieces = Vec::with_capacity(tokens.len() * 2);
    for (at, (token, spelling)) in tokens.iter().zip(spellings(&tokens)).enumerate() {
        pieces.push(Piece::At(token.start as u32));
        pieces.extend(starts_statement(&tokens, at).then(|| Piece::Word(";".into())));
        if let Some(end) = end_of_type_before_equals(&tokens, at) {
            pieces.extend(end.chars().chain(['=']).map(|sign| Piece::Word(sign.into())));
            continue;
        }
        pieces.push(match token.kind {
            Kind::Text(opening) => match value(token, &tokens, opening) {
                text if text.is_empty() => continue,
                text => Piece::Text(text.into()),
            },
            _ if spelling.is_empty() => continue,
            Kind::OpeningQuote | Kind::ClosingQuote => Piece::Word("\"".into()),
            Kind::Punctuation if spelling.starts_with("\\#") => Piece::Word("\\(".into()),
            Kind::Number => Piece::Word(numeral(spelling)),
            Kind::Regex => Piece::Text(pattern(spelling).into()),
            _ => Piece::Word(spelling.into()),
        });
    }
    pieces
}

/// In `Int?=nil` and `Array<Int>= []`, one operator holds the end of a type and an `=`.
fn end_of_type_before_equals<'t>(tokens: &[Token<'t>], at: usize) -> Option<&'t str> {
    let end = mark(tokens, at).strip_suffix('=')?;
    let can_end_type = end.starts_with('>') || end.starts_with('?') && !is_spaced(tokens, at);
    (can_end_type && end.chars().all(|sign| matches!(sign, '>' | '?' | '!'))).then_some(end)
}

/// A leading zero does not make it octal.
fn numeral(text: &str) -> String {
    let unpadded = text.trim_start_matches(['0', '_']);
    number(if unpadded.starts_with(|it: char| it.is_ascii_digit()) { unpadded } else { text }, true)
}

/// One that takes several lines ignores its indentation.
fn pattern(regex: &str) -> String {
    regex.lines().map(str::trim_start).collect::<Vec<_>>().join("\n")
}

fn value(piece: &Token, tokens: &[Token], opening: usize) -> String {
    let (opening, closing) = (&tokens[opening], &tokens[tokens[opening].last]);
    let escape = ["\\", opening.text.trim_end_matches('"')].concat();
    if !opening.text.ends_with("\"\"\"") {
        return unescaped(piece.text, &escape);
    }
    let indentation = closing.text.trim_end_matches(['"', '#']).trim_start_matches('\n');
    let mut lines = piece.text.split('\n');
    let first = lines.next().filter(|_| piece.start != opening.end());
    let later = lines.map(|line| line.strip_prefix(indentation).unwrap_or(line.trim_start()));
    unescaped(&first.into_iter().chain(later).collect::<Vec<_>>().join("\n"), &escape)
}

fn unescaped(text: &str, escape: &str) -> String {
    let (mut value, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((plain, escaped)) = rest.split_once(escape) {
        value.push_str(plain);
        let mut after = escaped.chars();
        let character = match after.next() {
            _ if let Some(next) = escaped.trim_start_matches([' ', '\t']).strip_prefix('\n') => {
                rest = next;
                continue;
            }
            Some('u') if let Some((character, next)) = unicode_escape(after.as_str()) => {
                after = next.chars();
                Some(character)
            }
            Some('0') => Some('\0'),
            Some('t') => Some('\t'),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            other => other,
        };
        value.extend(character);
        rest = after.as_str();
    }
    value + rest
}

fn unicode_escape(text: &str) -> Option<(char, &str)> {
    let inside = text.strip_prefix('{')?;
    let (digits, rest) = inside.split_at(inside.find(|each: char| !each.is_ascii_hexdigit())?);
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest.strip_prefix('}')?))
}
