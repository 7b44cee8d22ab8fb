//! The rules of indentation, which the grammar does not enforce.

use shadowgraph_syntax::Node;

/// The offsets of statements that have no body, or that do not line up with their block.
pub fn misplaced(root: Node<'_>) -> Vec<u32> {
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        let children = node.named_children();
        let wanted = match node.kind() {
            "module" => Some(""),
            "block" => children.clone().find_map(indent),
            _ => indent(node),
        };
        let is_body = matches!(node.kind(), "module" | "block");
        for child in children {
            let lines_up = is_body
                || node.kind() == "decorated_definition"
                || matches!(
                    child.kind(),
                    "elif_clause" | "else_clause" | "except_clause" | "finally_clause"
                );
            if lines_up && indent(child).is_some_and(|own| Some(own) != wanted) {
                found.push(child.start());
            }
            if child.kind() == "block" && child.children().next().is_none() {
                found.push(node.start());
            }
            pending.push(child);
        }
    }
    found.sort_unstable();
    found
}

/// None unless the node starts a line of its own.
fn indent(node: Node<'_>) -> Option<&str> {
    let before = &node.source()[..node.start() as usize];
    let code = before.trim_end_matches([' ', '\t']);
    let starts_line = code.is_empty() || code.ends_with('\n') && !code.ends_with("\\\n");
    starts_line.then(|| &before[code.len()..])
}
