//! Backtracking over one pattern. The recursion is as deep as the pattern, whatever the tree.

use std::ops::Range;

use super::{Label, Step, Test};
use crate::tree::{Node, NodeId};

pub(super) struct Matcher<'t, C> {
    root: Node<'t>,
    pub captures: Vec<(Label<C>, NodeId)>,
}

type Continuation<'k, 't, C> = &'k mut dyn FnMut(&mut Matcher<'t, C>);

impl<'t, C: Copy> Matcher<'t, C> {
    pub fn new(root: Node<'t>) -> Self {
        Self { root, captures: Vec::new() }
    }

    /// Calls `then` once for each way in which `step` matches the node.
    #[inline(always)]
    pub fn node(&mut self, step: &Step<C>, id: NodeId, then: Continuation<'_, 't, C>) {
        if may_match(step, self.root.at(id)) {
            self.inside(step, id, then);
        }
    }

    fn inside(&mut self, step: &Step<C>, id: NodeId, then: Continuation<'_, 't, C>) {
        let (node, depth) = (self.root.at(id), self.captures.len());
        if (step.last || !step.absent_fields.is_empty()) && has_too_much(step, node) {
            return;
        }
        step.labels.iter().for_each(|&label| self.captures.push((label, id)));
        match &step.test {
            Test::Either(steps) => steps.iter().for_each(|each| self.node(each, id, then)),
            _ if step.children.is_empty() => then(self),
            _ => self.siblings(&step.children, id + 1..node.after(), then),
        }
        self.captures.truncate(depth);
    }

    fn siblings(&mut self, steps: &[Step<C>], ids: Range<NodeId>, then: Continuation<'_, 't, C>) {
        let Some((step, rest)) = steps.split_first() else { return then(self) };
        let mut matched = false;
        for node in self.root.siblings(ids.clone()).filter(|node| !node.is_extra()) {
            if rest.is_empty() && !step.optional {
                self.node(step, node.id, then);
            } else if may_match(step, node) {
                let later = node.after()..ids.end;
                self.inside(step, node.id, &mut |matcher| {
                    matched = true;
                    matcher.siblings(rest, later.clone(), then);
                });
            }
            if step.anchored && (node.is_named() || step.is_token()) {
                break;
            }
        }
        if step.optional && !matched {
            self.siblings(rest, ids, then);
        }
    }
}

/// Most tries end here, and a call would cost more than the test.
#[inline(always)]
fn may_match<C>(step: &Step<C>, node: Node) -> bool {
    (step.field == 0 || step.field == node.field_id())
        && match step.test {
            Test::Any | Test::Either(_) => true,
            Test::Named => node.is_named(),
            Test::Kind(kind) | Test::Token(kind) => node.kind_id() == kind,
        }
}

/// Whether it has a field, or a later sibling, that the step rules out.
#[inline(never)]
fn has_too_much<C>(step: &Step<C>, node: Node) -> bool {
    let has = |field: &u16| node.children().any(|child| child.field_id() == *field);
    let mut later = std::iter::successors(node.next_sibling(), |node| node.next_sibling());
    step.absent_fields.iter().any(has)
        || step.last && later.any(|node| node.is_named() && !node.is_extra())
}
