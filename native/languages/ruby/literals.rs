//! The values of Ruby's literals, for the fingerprint `rb1`.

use shadowgraph_syntax::{Node, Piece};

use super::heredocs;
use crate::literals::{Escapes, around_code, number, or_empty, unescape};

const ESCAPES: Escapes = Escapes {
    letters: "abtnvfr",
    are_bytes: true,
    has_unicode: true,
    keeps_unknown: false,
    has_names: false,
    joins_surrogates: false,
};
/// No UTF-8 has this byte, so it can mark an escape that is kept as written.
const NO_TEXT: u8 = 0xff;

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    match node.kind() {
        "string" if is_key(node) => symbol(quoted(node)).into_iter().chain([word("=>")]).collect(),
        "string" => or_empty(quoted(node)),
        "chained_string" => or_empty(node.children().flat_map(quoted).collect()),
        "heredoc_beginning" => or_empty(heredocs::value(node)),
        "heredoc_body" => vec![Piece::Text(text.into())],
        "delimited_symbol" => symbol(quoted(node)),
        "subshell" => between("`", quoted(node), "`"),
        "regex" => regex(node),
        "string_array" | "symbol_array" => word_list(node),
        "hash_key_symbol" => vec![word(format!(":{text}")), word("=>")],
        "argument_list" | "method_parameters" | "lambda_parameters" => {
            let inside = node.children().filter(|it| it.is_named() || !"()".contains(it.text()));
            between("(", inside.map(Piece::Code).collect(), ")")
        }
        "do" => vec![word("{")],
        "end" => vec![word("}")],
        "comment" => vec![word(magic_comment(text))],
        _ => vec![word(number(text, true))],
    }
}

fn word<'t>(text: impl Into<String>) -> Piece<'t> {
    Piece::Word(text.into())
}

fn between<'t>(open: &str, inside: Vec<Piece<'t>>, close: &str) -> Vec<Piece<'t>> {
    [word(open)].into_iter().chain(inside).chain([word(close)]).collect()
}

/// As in `"a": 1`.
fn is_key(string: Node) -> bool {
    let mut parts =
        string.parent().filter(|it| it.kind() == "pair").into_iter().flat_map(Node::children);
    parts.next().is_some_and(|key| key.start() == string.start())
        && parts.next().is_some_and(|mark| mark.kind() == ":")
}

/// One that holds no code has the token of `:name`, however it is quoted.
fn symbol(value: Vec<Piece<'_>>) -> Vec<Piece<'_>> {
    match &value[..] {
        [Piece::Text(text)] if let Ok(name) = str::from_utf8(text) => {
            vec![word(format!(":{name}"))]
        }
        _ => between(":\"", value, "\""),
    }
}

fn magic_comment(text: &str) -> String {
    let words = text.split(|each: char| each.is_whitespace() || each == '#');
    let setting: String = words.filter(|each| *each != "-*-").collect();
    format!("#{}", setting.to_lowercase().replace('-', "_"))
}

fn is_code(node: &Node) -> bool {
    node.kind() == "interpolation"
}

/// The opening and closing tokens.
fn delimiters(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    node.children().next().zip(node.children().last())
}

fn quoted(node: Node<'_>) -> Vec<Piece<'_>> {
    let Some((open, close)) = delimiters(node) else { return Vec::new() };
    let read = |text: &str| match is_verbatim(open.text()) {
        true => verbatim(text, open, close),
        false => escaped(text),
    };
    around_code(node, (open.end(), close.start()), is_code, read)
}

fn is_verbatim(opening: &str) -> bool {
    ["'", ":'", "%q", "%s", "%w", "%i"].iter().any(|each| opening.starts_with(each))
}

/// Only a backslash and the delimiters can be escaped.
fn verbatim(text: &str, open: Node, close: Node) -> Vec<u8> {
    let is_list = open.text().starts_with("%w") || open.text().starts_with("%i");
    let is_escapable = |each: &char| {
        *each == '\\'
            || open.text().ends_with(*each)
            || close.text().starts_with(*each)
            || is_list && each.is_whitespace()
    };
    let (mut value, mut characters) = (String::new(), text.chars().peekable());
    while let Some(each) = characters.next() {
        value.push(characters.next_if(|next| each == '\\' && is_escapable(next)).unwrap_or(each));
    }
    value.into()
}

/// The value of text between double quotes.
pub(super) fn escaped(text: &str) -> Vec<u8> {
    let (mut value, mut rest) = (Vec::new(), text);
    while let Some(at) = rest.find('\\') {
        let (escape, after) = rest[at..].split_at(escape_length(&rest[at..]));
        value.extend(&rest.as_bytes()[..at]);
        match escape.as_bytes() {
            br"\e" => value.push(0x1b),
            br"\s" => value.push(b' '),
            [_, b'c' | b'C' | b'M'] | [_, b'x', _] => {
                value.extend([NO_TEXT].into_iter().chain(escape.bytes()))
            }
            [_, b'u', b'{', ..] if escape.contains(' ') => {
                value.extend([NO_TEXT].into_iter().chain(escape.bytes()))
            }
            _ => value.extend(unescape(escape, ESCAPES)),
        }
        rest = after;
    }
    value.extend(rest.as_bytes());
    value
}

/// In bytes, with the backslash that `text` starts with.
fn escape_length(text: &str) -> usize {
    let digits = |skipped: usize, most: usize, radix: u32| {
        skipped + text[skipped..].chars().take(most).take_while(|it| it.is_digit(radix)).count()
    };
    match text[1..].chars().next() {
        Some('u') if text[2..].starts_with('{') => text.find('}').map_or(2, |end| end + 1),
        Some('u') => digits(2, 4, 16),
        Some('x') => digits(2, 2, 16),
        Some('0'..='7') => digits(1, 3, 8),
        other => 1 + other.map_or(0, char::len_utf8),
    }
}

/// Its text as written, between any delimiters, and its options.
fn regex(node: Node<'_>) -> Vec<Piece<'_>> {
    let Some((open, close)) = delimiters(node) else { return Vec::new() };
    let pattern = around_code(node, (open.end(), close.start()), is_code, |text| {
        let between_backslashes = text.split("\\\\").map(|part| part.replace("\\/", "/"));
        between_backslashes.collect::<Vec<_>>().join("\\\\").into()
    });
    between("%r", pattern, &format!("/{}", close.text().get(1..).unwrap_or_default()))
}

/// `%w[a b]` has the tokens of `["a", "b"]`, and `%i[a b]` those of `[:a, :b]`.
fn word_list(node: Node<'_>) -> Vec<Piece<'_>> {
    let Some((open, close)) = delimiters(node) else { return Vec::new() };
    let read = |text: &str| match is_verbatim(open.text()) {
        true => verbatim(text, open, close),
        false => escaped(text),
    };
    let mut pieces = Vec::new();
    for element in node.named_children() {
        pieces.extend((!pieces.is_empty()).then(|| word(",")));
        let value = around_code(element, (element.start(), element.end()), is_code, read);
        match element.kind() {
            "bare_symbol" => pieces.extend(symbol(value)),
            _ => pieces.extend(value),
        }
    }
    between("[", pieces, "]")
}
