//! The values of JavaScript's literals, for the fingerprint `js1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::{Escapes, around_code, is_identifier, number, or_empty, unescape};

const ESCAPES: Escapes =
    Escapes { letters: "btnvfr", are_bytes: false, has_unicode: true, keeps_unknown: false };

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let inside = (node.start() + 1, node.end().saturating_sub(1));
    let parent = node.parent().map_or("", Node::kind);
    match node.kind() {
        "number" => vec![Piece::Word(number(node.text(), false))],
        "regex_flags" => {
            let mut flags: Vec<char> = node.text().chars().collect();
            flags.sort_unstable();
            vec![Piece::Word(flags.into_iter().collect())]
        }
        "jsx_element" => jsx_element(node),
        // JSX has entities for quotes, and no escapes.
        "string" if parent == "jsx_attribute" => or_empty(around_code(
            node,
            inside,
            |_| false,
            |text| text.replace("&quot;", "\"").replace("&apos;", "'").into(),
        )),
        "string" if let Some(name) = plain_key(node) => vec![Piece::Word(name.into())],
        _ => {
            // A tag sees the escapes as they are written.
            let is_tagged = parent == "call_expression";
            let is_code =
                |child: &Node| matches!(child.kind(), "template_substitution" | "template_type");
            or_empty(around_code(node, inside, is_code, |text| {
                if is_tagged { text.into() } else { unescape(text, ESCAPES) }
            }))
        }
    }
}

/// The name of a key that needs no quotes.
fn plain_key<'t>(string: Node<'t>) -> Option<&'t str> {
    let has_keys = |parent: &Node| {
        matches!(
            parent.kind(),
            "pair"
                | "pair_pattern"
                | "property_signature"
                | "method_signature"
                | "method_definition"
                | "enum_assignment"
        )
    };
    let is_first =
        string.parent().filter(has_keys)?.named_children().next()?.start() == string.start();
    string
        .text()
        .get(1..string.text().len().checked_sub(1)?)
        .filter(|name| is_first && is_identifier(name))
}

/// Text in JSX is trimmed at line breaks, and `{" "}` is how formatters keep a space there.
fn jsx_element(element: Node<'_>) -> Vec<Piece<'_>> {
    let is_space =
        |node: &Node| node.kind() == "jsx_expression" && matches!(node.text(), "{\" \"}" | "{' '}");
    let is_code = |child: &Node| !matches!(child.kind(), "jsx_text" | "html_character_reference");
    let mut pieces: Vec<Piece> = Vec::new();
    for piece in around_code(element, (element.start(), element.end()), is_code, jsx_text) {
        let text = match piece {
            Piece::Code(node) if is_space(&node) => b" ".to_vec(),
            Piece::Code(node)
                if node.kind() == "jsx_expression" && node.named_children().next().is_none() =>
            {
                continue;
            }
            Piece::Text(text) => text,
            code => {
                pieces.push(code);
                continue;
            }
        };
        match pieces.last_mut() {
            Some(Piece::Text(before)) if before.ends_with(b" ") => {
                before.extend(text.strip_prefix(b" ").unwrap_or(&text))
            }
            Some(Piece::Text(before)) => before.extend(text),
            _ => pieces.push(Piece::Text(text)),
        }
    }
    pieces
}

fn jsx_text(text: &str) -> Vec<u8> {
    let is_blank = |each: char| each.is_ascii_whitespace();
    let edge = |blank: &str| if blank.is_empty() || blank.contains('\n') { "" } else { " " };
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    if words.is_empty() {
        return edge(text).into();
    }
    let leading = &text[..text.len() - text.trim_start_matches(is_blank).len()];
    let trailing = &text[text.trim_end_matches(is_blank).len()..];
    [edge(leading), &words.join(" "), edge(trailing)].concat().into()
}
