//! The values of Python's literals, for the fingerprint `py1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::{Escapes, around_code, is_identifier, number, or_empty, unescape};

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    match node.kind() {
        "integer" | "float" => vec![Piece::Word(number(node.text(), true))],
        "format_specifier" => around_code(
            node,
            (node.start(), node.end()),
            |child| child.is_named(),
            |text| text.into(),
        ),
        "concatenated_string" => strings(node.named_children().collect()),
        _ => forward_reference(node).unwrap_or_else(|| strings(vec![node])),
    }
}

/// A class that is named in a quoted annotation is renamed there too.
fn forward_reference(string: Node<'_>) -> Option<Vec<Piece<'_>>> {
    let mut around = std::iter::successors(string.parent(), |node| node.parent());
    let annotation = around
        .find(|node| node.kind() != "parenthesized_expression")
        .filter(|node| node.kind() == "type")?;
    let generic =
        annotation.parent().and_then(Node::parent).filter(|outer| outer.kind() == "generic_type");
    let name = string.text().trim_matches(['"', '\'']);
    let is_value = generic.is_some_and(|generic| generic.text().starts_with("Literal"));
    (is_identifier(name) && !is_value)
        .then(|| vec![Piece::Word("\"".into()), Piece::Word(name.into())])
}

fn strings(parts: Vec<Node<'_>>) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for string in parts {
        let (Some(open), Some(close)) = (string.children().next(), string.children().last()) else {
            continue;
        };
        let prefix = open.text().to_ascii_lowercase();
        let is_bytes = prefix.contains('b');
        // Only these two prefixes make a different kind of value.
        if let Some(kind) =
            prefix.chars().find(|letter| "bt".contains(*letter)).filter(|_| pieces.is_empty())
        {
            pieces.push(Piece::Word(format!("{kind}\"")));
        }
        let read_text = |text: &str| {
            let text = if prefix.contains(['f', 't']) {
                text.replace("{{", "{").replace("}}", "}")
            } else {
                text.to_owned()
            };
            let escapes = Escapes {
                letters: "abtnvfr",
                are_bytes: is_bytes,
                has_unicode: !is_bytes,
                keeps_unknown: true,
            };
            if prefix.contains('r') { text.into_bytes() } else { unescape(&text, escapes) }
        };
        let span = (open.end(), close.start());
        for piece in around_code(string, span, |child| child.kind() == "interpolation", read_text) {
            match piece {
                // `{x = }` prints its own text, spaces and all.
                Piece::Code(field) if field.children().any(|child| child.text() == "=") => {
                    pieces.push(Piece::Word(field.text().into()));
                }
                piece => pieces.push(piece),
            }
        }
    }
    or_empty(pieces)
}
