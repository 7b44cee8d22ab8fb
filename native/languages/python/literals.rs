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
    let (prefix, (start, end)) = prefix_and_content(string);
    let name = string.source().get(start as usize..end as usize)?;
    let is_plain = !prefix.contains(['b', 't']);
    (is_plain && is_identifier(name) && names_a_type(string))
        .then(|| vec![Piece::Word("\"".into()), Piece::Word(name.into())])
}

/// Inside parentheses the grammar reads an annotation as an expression, so both forms are followed.
fn names_a_type(string: Node<'_>) -> bool {
    let mut in_annotation = false;
    for outer in std::iter::successors(string.parent(), |node| node.parent()) {
        match outer.kind() {
            "type" => in_annotation = true,
            "generic_type" | "subscript" => {
                if outer.children().next().is_some_and(|head| head.text().ends_with("Literal")) {
                    return false;
                }
            }
            "type_parameter" | "union_type" | "binary_operator" => {}
            "parenthesized_expression" | "list" | "tuple" => {}
            _ => break,
        }
    }
    in_annotation
}

fn strings(parts: Vec<Node<'_>>) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for string in parts {
        let (prefix, span) = prefix_and_content(string);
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
                has_names: !is_bytes,
                joins_surrogates: false,
            };
            if prefix.contains('r') { text.into_bytes() } else { unescape(&text, escapes) }
        };
        for piece in around_code(string, span, |child| child.kind() == "interpolation", read_text) {
            match piece {
                Piece::Code(field) if field.children().any(makes_field_verbatim) => {
                    pieces.push(Piece::Word(field.text().into()));
                }
                piece => pieces.push(piece),
            }
        }
    }
    or_empty(pieces)
}

/// The content is found by counting quotes, since the grammar's closing token takes in the
/// backslashes of `r"\\"`.
fn prefix_and_content(string: Node<'_>) -> (String, (u32, u32)) {
    let quoted = string.text().trim_start_matches(|each: char| each.is_ascii_alphabetic());
    let prefix = &string.text()[..string.text().len() - quoted.len()];
    let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
    let start = string.start() + prefix.len() as u32 + quotes;
    (prefix.to_ascii_lowercase(), (start, string.end().saturating_sub(quotes)))
}

/// `{x = }` prints its own text, spaces and all. `{x:= 9}` has a format, not an assignment.
fn makes_field_verbatim(part: Node<'_>) -> bool {
    part.text() == "=" || part.kind() == "named_expression"
}
