//! The values of C#'s literals, for the fingerprint `cs1`.

use shadowgraph_syntax::{Node, Piece};

use super::lexer::tokens;
use crate::literals::{Escapes, around_code, number, or_empty, unescape};
use crate::sums::sum;

const ESCAPES: Escapes = Escapes {
    letters: "abtnvfr",
    are_bytes: false,
    has_unicode: true,
    keeps_unknown: false,
    has_names: false,
    joins_surrogates: true,
};

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    match node.kind() {
        "binary_expression" => sum(node, string),
        "comment" => hidden_code(text),
        "modifier" => modifiers(node),
        "integer_literal" => vec![Piece::Word(integer(text))],
        "real_literal" => vec![Piece::Word(real(text))],
        "interpolation_format_clause" => vec![Piece::Text(text.into())],
        "interpolated_string_expression" => interpolated(node),
        "character_literal" => vec![Piece::Word("'".into()), Piece::Text(value(inside(text, 1)))],
        _ if text.ends_with('8') => {
            let content =
                string_value(text.get(..text.len().saturating_sub(2)).unwrap_or_default());
            vec![Piece::Word("u8\"".into()), Piece::Text(content)]
        }
        _ => or_empty(vec![Piece::Text(string_value(text))]),
    }
}

/// Preprocessor lines, and any branch between them that the grammar did not read.
fn hidden_code(text: &str) -> Vec<Piece<'_>> {
    let words = tokens(text).into_iter().flat_map(|(_, token)| match token.strip_prefix('#') {
        Some(line) => {
            let words = tokens(line).into_iter().map(|(_, word)| word);
            ["#"].into_iter().chain(words).chain(["\n"]).collect()
        }
        None => vec![token],
    });
    words.map(|word| Piece::Word(word.into())).collect()
}

fn modifiers(node: Node<'_>) -> Vec<Piece<'_>> {
    let siblings = node.parent().into_iter().flat_map(Node::children);
    let mut all: Vec<Node> = siblings.filter(|each| each.kind() == "modifier").collect();
    if all.first().is_none_or(|first| first.start() != node.start()) {
        return Vec::new();
    }
    all.sort_by_key(|each| each.text());
    all.into_iter().map(|each| Piece::Word(each.text().into())).collect()
}

fn integer(text: &str) -> String {
    let text = text.to_ascii_lowercase();
    let (digits, suffix) = text.split_at(text.trim_end_matches(['u', 'l']).len());
    let is_decimal = !digits.starts_with("0x") && !digits.starts_with("0b");
    // A leading zero does not mean octal.
    let digits = if is_decimal { digits.trim_start_matches(['0', '_']) } else { digits };
    number(digits, true) + if suffix == "lu" { "ul" } else { suffix }
}

fn real(text: &str) -> String {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['f', 'd']);
    // A decimal keeps its trailing zeros, and prints them.
    if text.ends_with('m') {
        return text.replace('_', "");
    }
    let point = if digits.contains(['.', 'e']) { "" } else { "." };
    number(&[digits, point].concat(), true) + if text.ends_with('f') { "F" } else { "" }
}

fn string(node: Node<'_>) -> Option<Vec<u8>> {
    let is_string = node.kind().ends_with("string_literal") && node.text().ends_with('"');
    is_string.then(|| string_value(node.text()))
}

fn string_value(text: &str) -> Vec<u8> {
    match (text.strip_prefix('@'), opening_quotes(text)) {
        (Some(verbatim), _) => inside(verbatim, 1).replace("\"\"", "\"").into(),
        (None, quotes @ 3..) => {
            let content = inside(text, quotes);
            let Some((lines, margin)) = content.rsplit_once('\n') else { return content.into() };
            let lines = without_margin(lines, margin);
            lines.split_once('\n').map_or("", |(_, rest)| rest).into()
        }
        (None, _) => value(inside(text, 1)),
    }
}

fn interpolated(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    let quoted = text.trim_start_matches(['$', '@']);
    let prefix = &text[..text.len() - quoted.len()];
    let quotes = Some(opening_quotes(quoted)).filter(|&count| count >= 3 && !prefix.contains('@'));
    let margin = inside(quoted, quotes.unwrap_or(1)).rsplit_once('\n').map_or("", |(_, last)| last);
    let read = |part: &str| match quotes {
        Some(_) => without_margin(part, margin).into(),
        None if prefix.contains('@') => part.replace("\"\"", "\"").into(),
        None => value(part),
    };
    let width = quotes.unwrap_or(1) as u32;
    let content = (node.start() + prefix.len() as u32 + width, node.end().saturating_sub(width));
    let opening = "$".repeat(prefix.matches('$').count()) + &"\"".repeat(quotes.map_or(1, |_| 3));
    let mut pieces = vec![Piece::Word(opening)];
    pieces.extend(around_code(node, content, |child| child.kind() == "interpolation", read));
    pieces.push(Piece::Word("\"$".into()));
    pieces
}

/// A raw string's lines lose the indentation of its closing quotes.
fn without_margin(text: &str, margin: &str) -> String {
    text.replace(&format!("\n{margin}"), "\n")
}

fn opening_quotes(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b'"').count()
}

fn inside(text: &str, quotes: usize) -> &str {
    text.get(quotes..text.len().saturating_sub(quotes)).unwrap_or_default()
}

/// `\0` is never the start of an octal number, and `\x` takes up to four digits.
fn value(text: &str) -> Vec<u8> {
    let widen = |part: &str| {
        let part = part.replace("\\0", "\\u0000").replace("\\e", "\\u001b");
        let mut escapes = part.split("\\x");
        let first = escapes.next().unwrap_or_default().to_owned();
        escapes.fold(first, |done, rest| {
            let digits = rest.bytes().take(4).take_while(u8::is_ascii_hexdigit).count();
            format!("{done}\\u{}{rest}", "0".repeat(4 - digits))
        })
    };
    unescape(&text.split("\\\\").map(widen).collect::<Vec<_>>().join("\\\\"), ESCAPES)
}
