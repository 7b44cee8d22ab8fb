//! What PHP can spell in several ways, for the fingerprint `php1`.

use shadowgraph_syntax::{Node, Piece};

use super::strings;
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
        "comment" => annotations(text),
        "text" => words(text.split_whitespace()),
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

/// The first stands for them all, in no order.
fn modifiers(node: Node<'_>) -> Vec<Piece<'_>> {
    let all: Vec<Node> =
        node.parent().iter().flat_map(|it| it.children()).filter(is_modifier).collect();
    if all.first().is_some_and(|first| first.start() != node.start()) {
        return Vec::new();
    }
    let mut spelt: Vec<String> = all.iter().map(|each| usual_spelling(each.text())).collect();
    spelt.sort();
    words(spelt)
}

/// What is printed between `?>` and the next `<?php`, whatever its layout.
fn markup(node: Node<'_>) -> Vec<Piece<'_>> {
    let printed = node.children().filter(|part| part.kind() == "text");
    let printed = printed.flat_map(|part| part.text().split_whitespace());
    let all: Vec<&str> = printed.chain(node.text().ends_with("<?=").then_some("<?=")).collect();
    if all.is_empty() { Vec::new() } else { words(["?>"].into_iter().chain(all)) }
}

/// Frameworks act on tags such as `@ORM\Column(type="string")`. Their arguments can span lines.
fn annotations(comment: &str) -> Vec<Piece<'_>> {
    let mut found: Vec<String> = Vec::new();
    let (mut depth, mut is_quoted) = (0_u32, false);
    for line in comment.trim_end_matches("*/").lines() {
        let line = line.trim_start_matches([' ', '\t', '/', '*']);
        if depth == 0 && !is_annotation(line) {
            continue;
        } else if depth == 0 {
            found.push(String::new());
        }
        let Some(annotation) = found.last_mut() else { continue };
        for (at, character) in line.char_indices() {
            match character {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                ' ' | '\t' if depth > 0 || line[at..].trim_start().starts_with('@') => continue,
                // Prose follows.
                ' ' | '\t' => break,
                _ => {}
            }
            annotation.push(character);
        }
    }
    words(found)
}

/// Not `@param`, and not `@TODO`.
fn is_annotation(line: &str) -> bool {
    let name = line.strip_prefix('@').and_then(|rest| rest.split([' ', '\t']).next());
    name.is_some_and(|name| {
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.contains(|each: char| each.is_ascii_lowercase() || each == '(')
    })
}
