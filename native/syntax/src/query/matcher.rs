//! Backtracking over one pattern. The recursion is as deep as the pattern, whatever the tree.

use super::{Label, Step, Test};
use crate::tree::{Node, NodeId};

type Captures<C> = Vec<(Label<C>, NodeId)>;
type Continuation<'k, C> = &'k mut dyn FnMut(&mut Captures<C>);

/// Calls `then` once for each way in which `step` matches `node`.
#[inline(always)]
pub(super) fn match_node<C: Copy>(
    step: &Step<C>,
    node: Node,
    captures: &mut Captures<C>,
    then: Continuation<C>,
) {
    if may_match(step, node) {
        match_inside(step, node, captures, then);
    }
}

fn match_inside<C: Copy>(
    step: &Step<C>,
    node: Node,
    captures: &mut Captures<C>,
    then: Continuation<C>,
) {
    let depth = captures.len();
    captures.extend(step.labels.iter().map(|&label| (label, node.id)));
    match &step.test {
        Test::Either(steps) => steps.iter().for_each(|each| match_node(each, node, captures, then)),
        _ if step.children.is_empty() => then(captures),
        _ => match_siblings(&step.children, node.children_with_extras().next(), captures, then),
    }
    captures.truncate(depth);
}

/// Most tries end here, and a call would cost more than the test.
#[inline(always)]
fn may_match<C>(step: &Step<C>, node: Node) -> bool {
    let kind_fits = match step.test {
        Test::Any | Test::Either(_) => true,
        Test::Named => node.is_named(),
        Test::Kind(kind) | Test::Token(kind) => node.kind_id() == kind,
    };
    let has = |field: &u16| node.children().any(|child| child.field_id() == *field);
    kind_fits
        && (step.field == 0 || step.field == node.field_id())
        && !step.absent_fields.iter().any(has)
        && !(step.last && siblings_from(node.next_sibling()).any(Node::is_named))
}

fn match_siblings<C: Copy>(
    steps: &[Step<C>],
    first: Option<Node>,
    captures: &mut Captures<C>,
    then: Continuation<C>,
) {
    let Some((step, rest)) = steps.split_first() else { return then(captures) };
    let mut matched = false;
    for node in siblings_from(first) {
        match_node(step, node, captures, &mut |captures| {
            matched = true;
            match_siblings(rest, node.next_sibling(), captures, then);
        });
        if step.anchored && (node.is_named() || step.is_token()) {
            break;
        }
    }
    if step.optional && !matched {
        match_siblings(rest, first, captures, then);
    }
}

fn siblings_from(first: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(first, |node| node.next_sibling()).filter(|node| !node.is_extra())
}
