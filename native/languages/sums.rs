//! Sums, in languages whose formatters break a long string into one. Released fingerprints depend
//! on every result here.

use shadowgraph_syntax::{Node, Piece};

use crate::literals::or_empty;

/// `a + b + c` as one list, in which neighbouring strings are joined. `string` gives the value of
/// an operand that is one.
pub fn sum<'t>(node: Node<'t>, string: impl Fn(Node<'t>) -> Option<Vec<u8>>) -> Vec<Piece<'t>> {
    let mut operands = Vec::new();
    let mut left = node;
    while let Some((first, second)) = addends(left) {
        operands.push(second);
        left = without_parentheses(first);
    }
    if operands.is_empty() {
        return node.children().map(Piece::Code).collect();
    }
    let mut terms: Vec<Piece> = Vec::new();
    for operand in operands.into_iter().chain([left]).rev() {
        match (string(without_parentheses(operand)), terms.last_mut()) {
            (Some(more), Some(Piece::Text(text))) => text.extend(more),
            (Some(text), _) => terms.push(Piece::Text(text)),
            (None, _) => terms.push(Piece::Code(operand)),
        }
    }
    if let [Piece::Text(_)] = terms[..] {
        return or_empty(terms);
    }
    // No token is spelled like these, so they cannot be mistaken for the code's own parentheses.
    let mut pieces = Vec::new();
    for term in terms {
        pieces.push(Piece::Word(if pieces.is_empty() { "(+" } else { "+" }.into()));
        pieces.extend(if let Piece::Text(_) = term { or_empty(vec![term]) } else { vec![term] });
    }
    pieces.push(Piece::Word("+)".into()));
    pieces
}

fn addends(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let mut children = node.children();
    let (left, operator, right) = (children.next()?, children.next()?, children.next()?);
    (node.kind() == "binary_expression" && operator.text() == "+").then_some((left, right))
}

fn without_parentheses(mut node: Node<'_>) -> Node<'_> {
    while node.kind() == "parenthesized_expression"
        && let Some(inner) = node.named_children().next()
    {
        node = inner;
    }
    node
}
