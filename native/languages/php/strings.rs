//! The values of PHP's strings, for the fingerprint `php1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::or_empty;

#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Single,
    /// With the quote that a backslash escapes, if there is one.
    Double(Option<char>),
    Raw,
}

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    let (quoting, opener) = match node.kind() {
        "string" => (Quoting::Single, '\''),
        "encapsed_string" => (Quoting::Double(Some('"')), '"'),
        "shell_command_expression" => (Quoting::Double(Some('`')), '`'),
        "heredoc" => (Quoting::Double(None), '\n'),
        _ => (Quoting::Raw, '\n'),
    };
    let start = text.find(opener).unwrap_or_default();
    let end = text.rfind(opener).unwrap_or_default();
    // A heredoc's lines lose the indentation of its closing word.
    let closing = text.get(end..).filter(|_| opener == '\n').unwrap_or("\n");
    let margin = closing.len() - closing.trim_start().len();
    let piece = |from: usize, to: usize| {
        let lines =
            without_margin(text.get(from..to).unwrap_or_default(), margin.saturating_sub(1));
        Piece::Text(value(lines.get(usize::from(from == start)..).unwrap_or_default(), quoting))
    };

    let mut pieces = Vec::from_iter((opener == '`').then(|| Piece::Word("`".into())));
    let mut offset = start;
    let body = node.named_children().find(|it| it.kind() == "heredoc_body");
    let parts = body.unwrap_or(node).children().filter(|_| matches!(quoting, Quoting::Double(_)));
    let mut is_braced = false;
    for part in parts.filter(is_code) {
        pieces.push(piece(offset, (part.start() - node.start()) as usize));
        offset = (part.end() - node.start()) as usize;
        if part.is_named() {
            pieces.push(Piece::Word("{".into()));
            pieces.extend(if is_braced { vec![Piece::Code(part)] } else { as_if_braced(part) });
            pieces.push(Piece::Word("}".into()));
        }
        is_braced = part.kind() == "{";
    }
    pieces.push(piece(offset, end));
    or_empty(pieces)
}

fn is_code(part: &Node) -> bool {
    let is_text = ["string_content", "escape_sequence", "heredoc_start", "heredoc_end"];
    matches!(part.kind(), "{" | "}") || part.is_named() && !is_text.contains(&part.kind())
}

/// `$a[key]` means `{$a['key']}`, and `${a}` means `{$a}`.
fn as_if_braced(code: Node<'_>) -> Vec<Piece<'_>> {
    let bare = code.named_children().last().filter(|last| last.kind() == "name");
    match (code.kind(), bare) {
        ("dynamic_variable_name", Some(name)) => vec![Piece::Word("$".into()), Piece::Code(name)],
        ("subscript_expression", Some(key)) => {
            let is_key = |part: Node<'_>| part.start() == key.start();
            let text = || Piece::Text(key.text().into());
            code.children()
                .map(|part| if is_key(part) { text() } else { Piece::Code(part) })
                .collect()
        }
        _ => vec![Piece::Code(code)],
    }
}

fn without_margin(text: &str, margin: usize) -> String {
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        &line[if index == 0 { 0 } else { indent.min(margin) }..]
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn value(text: &str, quoting: Quoting) -> Vec<u8> {
    let mut value = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.extend(plain.as_bytes());
        let (bytes, length) = escape(escaped, quoting).unwrap_or((vec![b'\\'], 0));
        value.extend(bytes);
        rest = &escaped[length..];
    }
    value.extend(rest.as_bytes());
    value
}

/// What the text after a backslash stands for, and how much of it does. None if it is no escape.
fn escape(text: &str, quoting: Quoting) -> Option<(Vec<u8>, usize)> {
    let first = text.chars().next()?;
    let byte = |skip: usize, most: usize, radix: u32| {
        let count = text[skip..].chars().take(most).take_while(|it| it.is_digit(radix)).count();
        let code = u32::from_str_radix(&text[skip..skip + count], radix).ok()?;
        Some((vec![code as u8], skip + count))
    };
    match (quoting, first) {
        (Quoting::Single, '\\' | '\'') | (Quoting::Double(_), '\\' | '$') => {
            Some((vec![first as u8], 1))
        }
        (Quoting::Single | Quoting::Raw, _) => None,
        (Quoting::Double(quote), _) if quote == Some(first) => Some((vec![first as u8], 1)),
        (_, '0'..='7') => byte(0, 3, 8),
        (_, 'x') => byte(1, 2, 16),
        (_, 'u') => {
            let (digits, _) = text.strip_prefix("u{")?.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            Some((character.to_string().into_bytes(), digits.len() + 3))
        }
        _ => Some((vec![b"\n\r\t\x0b\x1b\x0c"["nrtvef".find(first)?]], 1)),
    }
}
