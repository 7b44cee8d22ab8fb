//! The values of Go's literals, for the fingerprint `go1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::{Escapes, number, or_empty, unescape};

const ESCAPES: Escapes = Escapes {
    letters: "abtnvfr",
    are_bytes: true,
    has_unicode: true,
    keeps_unknown: false,
    has_names: false,
    joins_surrogates: false,
};

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    let content = text.get(1..text.len().saturating_sub(1)).unwrap_or_default();
    match node.kind() {
        "raw_string_literal" => or_empty(vec![Piece::Text(content.replace('\r', "").into())]),
        "interpreted_string_literal" => or_empty(vec![Piece::Text(unescape(content, ESCAPES))]),
        "rune_literal" => {
            let value = unescape(content, Escapes { are_bytes: false, ..ESCAPES });
            vec![Piece::Word("'".into()), Piece::Text(value)]
        }
        _ => vec![Piece::Word(number(text, true))],
    }
}
