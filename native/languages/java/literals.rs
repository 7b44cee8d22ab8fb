//! The values of Java's literals, for the fingerprint `java1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::{Escapes, number, or_empty, unescape};
use crate::sums::sum;

const ESCAPES: Escapes = Escapes {
    letters: "btnfr",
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
        "modifiers" => modifiers(node),
        "string_literal" => or_empty(Vec::from_iter(string(node).map(Piece::Text))),
        "character_literal" => vec![Piece::Word("'".into()), Piece::Text(value(inside(text, 1)))],
        "hex_floating_point_literal" => vec![Piece::Word(text.to_ascii_lowercase())],
        "decimal_floating_point_literal" => vec![Piece::Word(float(text))],
        _ => {
            let digits = text.trim_end_matches(['l', 'L']);
            let suffix = if digits.len() < text.len() { "L" } else { "" };
            vec![Piece::Word(number(digits, true) + suffix)]
        }
    }
}

/// The annotations in their order, and then the keywords in no order.
fn modifiers(node: Node<'_>) -> Vec<Piece<'_>> {
    let (annotations, mut keywords): (Vec<_>, Vec<_>) =
        node.children().partition(|it| it.is_named());
    keywords.sort_by_key(|keyword| keyword.text());
    annotations.into_iter().chain(keywords).map(Piece::Code).collect()
}

fn float(text: &str) -> String {
    let digits = text.trim_end_matches(['f', 'F', 'd', 'D']);
    let point = if digits.contains(['.', 'e', 'E']) { "" } else { "." };
    number(&[digits, point].concat(), true) + if text.ends_with(['f', 'F']) { "F" } else { "" }
}

fn string(node: Node<'_>) -> Option<Vec<u8>> {
    let text = Some(node.text()).filter(|_| node.kind() == "string_literal")?;
    Some(match text.starts_with("\"\"\"") {
        true => value(&without_indentation(inside(text, 3))),
        false => value(inside(text, 1)),
    })
}

fn inside(text: &str, quotes: usize) -> &str {
    text.get(quotes..text.len().saturating_sub(quotes)).unwrap_or_default()
}

fn value(text: &str) -> Vec<u8> {
    let between_backslashes: Vec<_> = text.split("\\\\").map(|it| it.replace("\\s", " ")).collect();
    unescape(&between_backslashes.join("\\\\"), ESCAPES)
}

/// A text block loses the margin that its lines share with its closing quotes, and trailing space.
fn without_indentation(block: &str) -> String {
    let lines: Vec<&str> = block.split('\n').skip(1).collect();
    let counts =
        |&(index, line): &(usize, &&str)| index + 1 == lines.len() || !line.trim().is_empty();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.iter().enumerate().filter(counts).map(|(_, line)| indent(line)).min();
    let stripped = lines.iter().map(|line| line.get(margin.unwrap_or(0)..).unwrap_or_default());
    stripped.map(|line| line.trim_end_matches([' ', '\t', '\r'])).collect::<Vec<_>>().join("\n")
}
