//! A file as the fingerprint `rs1` reads it: by its tokens, so that code counts alike inside and
//! outside a macro.

use shadowgraph_syntax::{Node, Piece};

use super::layout::spellings;
use super::lexer::{Kind, Token, tokens};
use crate::literals::{Escapes, number, unescape};

const ESCAPES: Escapes = Escapes {
    letters: "tnr",
    are_bytes: true,
    has_unicode: true,
    keeps_unknown: false,
    has_names: false,
    joins_surrogates: false,
};

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let (text, base) = match node.parent() {
        Some(_) => (node.text(), node.start()),
        None => (node.source(), 0),
    };
    let tokens = tokens(text);
    let spellings = spellings(&tokens);
    let mut pieces = Vec::with_capacity(tokens.len() * 2);
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let mut paths = Vec::new();
        let mut keyword = None;
        while let Some((at, end)) = import_at(&tokens, index) {
            keyword.get_or_insert(tokens[at].start);
            let lead = spellings[index..=at].iter().filter(|each| !each.is_empty());
            flatten(lead.copied().collect(), &tokens[at + 1..end], &mut paths);
            index = end + 1;
        }
        pieces.push(Piece::At(base + keyword.unwrap_or(token.start) as u32));
        if keyword.is_some() {
            paths.sort();
            pieces.extend(paths.concat().into_iter().map(|word| Piece::Word(word.into())));
            continue;
        }
        match token.kind {
            _ if spellings[index].is_empty() => {}
            Kind::Number => pieces.push(Piece::Word(numeral(token.text))),
            Kind::Quoted => pieces.extend(quoted(token.text)),
            _ => pieces.push(Piece::Word(spellings[index].into())),
        }
        index += 1;
    }
    pieces
}

/// The `use` and the `;` of an import whose attributes or visibility start here.
fn import_at(tokens: &[Token], mut at: usize) -> Option<(usize, usize)> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    if at > 0 && !matches!(text(at - 1), ";" | "{" | "}" | "]") {
        return None;
    }
    loop {
        at = match (text(at), text(at + 1)) {
            ("#", "[") | ("pub", "(") => tokens[at + 1].last + 1,
            ("pub", _) => at + 1,
            ("use", _) => break,
            _ => return None,
        };
    }
    let is_part = |token: &Token| {
        token.kind == Kind::Word || matches!(token.text, "::" | "{" | "}" | "," | "*" | "$")
    };
    let end = at + tokens[at..].iter().position(|token| !is_part(token))?;
    (text(end) == ";").then_some((at, end))
}

/// Formatters sort, merge and split neighbouring imports, so each path is listed by itself.
fn flatten<'t>(mut path: Vec<&'t str>, tree: &[Token<'t>], paths: &mut Vec<Vec<&'t str>>) {
    let mut prefixes = vec![path.len()];
    for text in tree.iter().map(|token| token.text).chain([","]) {
        let prefix = prefixes.last().copied().unwrap_or_default();
        match text {
            "{" => prefixes.push(path.len()),
            "," | "}" => {
                if path.len() > prefix {
                    paths.push([&path[..], &[";"]].concat());
                    if let Some(whole) = paths.last_mut()
                        && let Some(at) = whole.windows(2).position(|it| it == ["::", "self"])
                    {
                        whole.drain(at..at + 2);
                    }
                }
                prefixes.truncate(prefixes.len().saturating_sub(usize::from(text == "}")));
                path.truncate(prefixes.last().copied().unwrap_or_default());
            }
            _ => path.push(text),
        }
    }
}

fn numeral(text: &str) -> String {
    let letters: &[char] = if text.starts_with("0x") { &['u', 'i'] } else { &['u', 'i', 'f'] };
    let (digits, suffix) = text.split_at(text.find(letters).unwrap_or(text.len()));
    // A leading zero does not make it octal.
    let zeros = digits.len() - digits.trim_start_matches(['0', '_']).len();
    let is_padded = digits[zeros..].starts_with(|next: char| next.is_ascii_digit());
    number(if is_padded { &digits[zeros..] } else { digits }, true) + suffix
}

fn quoted<'t>(text: &str) -> [Piece<'t>; 2] {
    let (prefix, rest) = text.split_at(text.find(['"', '\'']).unwrap_or_default());
    let hashes = prefix.matches('#').count();
    let content = rest.get(1..rest.len().saturating_sub(1 + hashes)).unwrap_or(rest);
    let value = if prefix.contains('r') { content.into() } else { escaped(content) };
    [Piece::Word([prefix.trim_end_matches(['r', '#']), &rest[..1]].concat()), Piece::Text(value)]
}

/// A backslash at the end of a line takes the space after it, and `\0` is never the start of more.
fn escaped(content: &str) -> Vec<u8> {
    let (mut plain, mut rest) = (String::new(), content);
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let (escape, after) = after.split_at(after.chars().next().map_or(0, char::len_utf8));
        rest = after;
        match escape {
            "\n" => rest = after.trim_start_matches([' ', '\t', '\n']),
            "0" => plain.push_str("\\x00"),
            _ => plain.extend(["\\", escape]),
        }
    }
    unescape(&(plain + rest), ESCAPES)
}
