//! What PHP can spell in several ways, for the fingerprint `php1`.

use shadowgraph_syntax::{Node, Piece};

use super::{annotations, strings};
use crate::literals::number;

pub fn read(node: Node<'_>) -> Vec<Piece<'_>> {
    let text = node.text();
    match node.kind() {
        "string" | "encapsed_string" | "heredoc" | "nowdoc" | "shell_command_expression"
            if node.is_named() =>
        {
            strings::read(node)
        }
        "integer" | "float" if node.is_named() => words([number(text, true)]),
        "comment" => words(annotations::read(text)),
        "text" => words(text.split_whitespace()),
        ";" => semicolon(node),
        "text_interpolation" => markup(node),
        "elseif" => words(["else", "if"]),
        _ if is_modifier(&node) => modifiers(node),
        _ => words([usual_spelling(text)]),
    }
}

fn words<'t>(each: impl IntoIterator<Item = impl Into<String>>) -> Vec<Piece<'t>> {
    each.into_iter().map(|word| Piece::Word(word.into())).collect()
}

fn usual_spelling(keyword: &str) -> String {
    match keyword.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase().as_str() {
        "integer" => "int",
        "boolean" => "bool",
        "double" | "real" => "float",
        "binary" => "string",
        "var" => "public",
        "<>" => "!=",
        other => other,
    }
    .to_owned()
}

fn is_modifier(node: &Node) -> bool {
    node.kind().ends_with("_modifier") && node.kind() != "reference_modifier"
}

/// `?>` ends a statement too, and a `case` can end in either mark.
fn semicolon(node: Node<'_>) -> Vec<Piece<'_>> {
    let after = node.source().get(node.end() as usize..).unwrap_or_default();
    match node.parent().map(Node::kind) {
        Some("case_statement" | "default_statement") => words([":"]),
        _ if after.trim_start().starts_with("?>") => Vec::new(),
        _ => words([";"]),
    }
}

/// The first stands for them all, in no order. `public` is the default, except on a parameter.
fn modifiers(node: Node<'_>) -> Vec<Piece<'_>> {
    let all: Vec<Node> =
        node.parent().iter().flat_map(|it| it.children()).filter(is_modifier).collect();
    if all.first().is_some_and(|first| first.start() != node.start()) {
        return Vec::new();
    }
    let mut spelt: Vec<String> = all.iter().map(|each| usual_spelling(each.text())).collect();
    let is_parameter = node.parent().is_some_and(|it| it.kind() == "property_promotion_parameter");
    spelt.retain(|word| word != "public" || is_parameter);
    spelt.sort();
    words(spelt)
}

/// What is printed between `?>` and the next `<?php`, whatever its layout. A space beside either
/// tag counts, unless it is part of a line break.
fn markup(node: Node<'_>) -> Vec<Piece<'_>> {
    let inside = node.text().strip_prefix("?>").unwrap_or_default();
    let tag = node.children().last().filter(|last| last.kind() == "php_tag").map_or("", Node::text);
    let printed = inside.strip_suffix(tag).unwrap_or(inside);
    let before = &printed[..printed.len() - printed.trim_start().len()];
    let after = &printed[printed.trim_end().len()..];
    let space = |edge: &str| (!edge.is_empty() && !edge.contains('\n')).then_some(" ");
    let all = space(before).into_iter().chain(printed.split_whitespace()).chain(space(after));
    let all: Vec<&str> = all.chain((tag == "<?=").then_some(tag)).collect();
    if all.is_empty() { Vec::new() } else { words(["?>"].into_iter().chain(all)) }
}
