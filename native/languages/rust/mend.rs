//! Valid Rust that the grammar calls an error. Fingerprints do not depend on the tree, so a mend
//! need only leave each item's ends where they are.

use shadowgraph_syntax::Mending;

use super::lexer::{Kind, tokens};
use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    (r"\b(safe)\s+fn\b", &["unsafe"]),
    (r"\b((?:un)?safe\s+static)\b", &["static"]),
    (r"\b(t)ry!", &["_"]),
    // Attributes on the fields of a pattern, and on a closure's parameters.
    (r"[{,|(]…((?:#\[[^\]]*\]\s*)+)(?:ref\s+)?(?:mut\s+)?\w+\s*(?:[,}|)]|:[^:])", &[""]),
    // `Point { x, .. } = next`.
    (r"(\.\.)\s*\}\s*=[^=>]", &[""]),
    // `Point::<u8> { x } =>`.
    (r"\w(::<[^<>;{}]*>)\s*\{[^{};]*\}\s*(?:=|\|)", &[""]),
    (r"[<,]\s*(-)[0-9]\w*\s*[,>]", &[""]),
    // Lists of bounds that are empty, or end in `+`.
    (r"(?:[<,]|\bwhere)\s*\w+:()\s*[,>]", &["'a"]),
    (r"[\w>)]\s*(\+)\s*[,>]", &[""]),
    (r"(?:\bwhere|,)\s+(\(\)):", &["T"]),
    (r"\bdyn\s+('\w+\s*\+)", &[""]),
    (r"\bstruct\s+\w+(?:<[^;{}()]*>)?\s+(where\b[^;{}]*);", &[""]),
    // Tokens that only a macro takes.
    (r#"[\s(\[{,](~)"#, &[""]),
    (r"(\$)[${)\s]", &[""]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
    end_macro_statements(mending);
}

/// `m! { … }` needs no semicolon, but the call that the grammar is shown for it does.
fn end_macro_statements(mending: &mut Mending) {
    let tokens = tokens(mending.text());
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    for open in (2..tokens.len()).filter(|&at| text(at) == "{" && text(at - 1) == "!") {
        let mut first = open - 2;
        while first >= 2 && text(first - 1) == "::" {
            first -= 2;
        }
        let close = tokens[open].last;
        let starts_statement = matches!(text(first.wrapping_sub(1)), ";" | "{" | "}" | "]");
        let has_next = tokens.get(close + 1).is_some_and(|next| {
            next.kind != Kind::Punctuation && next.text != "as" || matches!(next.text, "#" | "{")
        });
        if tokens[open - 2].is_name() && close > open && starts_statement && has_next {
            mending.insert(tokens[close].range().end, ";");
        }
    }
}
