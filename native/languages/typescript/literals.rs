//! The values of JavaScript's literals, for the fingerprint `js1`.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::{Escapes, around_code, number, or_empty, unescape};

const ESCAPES: Escapes = Escapes {
    letters: "btnvfr",
    are_bytes: false,
    has_unicode: true,
    keeps_unknown: false,
    has_names: false,
    joins_surrogates: true,
};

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
        "property_identifier" => vec![Piece::Text(node.text().into())],
        "identifier" => masked_import(node.text()),
        "string" if let Some(digits) = numeric_key(node) => {
            vec![Piece::Word(number(digits, false))]
        }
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

/// The text of a key such as `"1.5"`, which is also what the number `1.5` names.
fn numeric_key<'t>(string: Node<'t>) -> Option<&'t str> {
    let has_keys = |parent: &Node| {
        matches!(
            parent.kind(),
            "pair"
                | "pair_pattern"
                | "property_signature"
                | "method_signature"
                | "method_definition"
        )
    };
    let first = string.parent().filter(has_keys)?.named_children().next()?;
    let digits = string.text().get(1..string.text().len().checked_sub(1)?)?;
    let value: f64 = digits.parse().ok()?;
    // Outside this range JavaScript prints a number with an exponent.
    let is_plain = digits == "0" || (1e-6..1e21).contains(&value) && value.to_string() == digits;
    (first.start() == string.start() && is_plain).then_some(digits)
}

/// The tokens that `import("m")` has where the mask leaves it alone.
fn masked_import(text: &str) -> Vec<Piece<'static>> {
    let quoted = text.trim_start_matches("import(").trim_end_matches(')').trim();
    let module = quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or(quoted);
    let word = |text: &str| Piece::Word(text.into());
    vec![word("import"), word("("), Piece::Text(unescape(module, ESCAPES)), word(")")]
}

/// Text in JSX is trimmed at line breaks, and `{" "}` is how formatters keep a space there.
fn jsx_element(element: Node<'_>) -> Vec<Piece<'_>> {
    let is_space = |node: &Node| {
        node.kind() == "jsx_expression"
            && node
                .named_children()
                .next()
                .is_some_and(|only| matches!(only.text(), "\" \"" | "' '"))
    };
    // Braces around nothing but a comment, unless that is a directive.
    let is_blank = |node: &Node| {
        node.kind() == "jsx_expression"
            && node.named_children().next().is_none()
            && !node.text().contains("@ts-")
    };
    let is_code = |child: &Node| !matches!(child.kind(), "jsx_text" | "html_character_reference");
    let mut pieces: Vec<Piece> = Vec::new();
    for piece in around_code(element, (element.start(), element.end()), is_code, jsx_text) {
        let text = match piece {
            Piece::Code(node) if is_space(&node) => b" ".to_vec(),
            Piece::Code(node) if is_blank(&node) => continue,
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
