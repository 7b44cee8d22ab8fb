//! What tests such as `isinstance` prove about a name, and where.

use std::ops::Range;

use super::roles::Found;
use super::vocabulary::{Slot, Statement, TestRole};
use super::{Extractor, unquoted};
use crate::facts::{Expr, ExprId};
use crate::tree::Node;

const MAX_CONDITION_DEPTH: u32 = 16;
const MAX_APPLIED: usize = 32;

#[derive(Clone)]
pub(super) struct Narrowing<'t> {
    region: Range<u32>,
    /// It is of one of these types.
    proofs: Vec<Proof<'t>>,
}

#[derive(Clone, Copy)]
enum Proof<'t> {
    Type(Node<'t>),
    NotType(Node<'t>),
    Guard(Node<'t>),
    Having { member: Node<'t>, text: Option<Node<'t>>, holds: bool },
}

type Implied<'t> = Vec<(&'t str, Vec<Proof<'t>>)>;

impl<'t> Extractor<'_, 't> {
    pub(super) fn find_narrowings(&mut self) {
        let span = |node: Node| node.start()..node.end();
        for (node, statement, found) in self.roles.statements() {
            let rest_of_block = node.end()..node.parent().map_or(0, Node::end);
            let (then, otherwise) = (found.slot(Slot::Then), found.slot(Slot::Else));
            match (statement, found.slot(Slot::Condition)) {
                (Statement::Branch, Some(condition)) => {
                    if let Some(then) = then {
                        self.assume(condition, true, span(then));
                        if self.exits(then) {
                            self.assume(condition, false, rest_of_block);
                        }
                    }
                    if let Some(otherwise) = otherwise {
                        self.assume(condition, false, span(otherwise));
                    }
                }
                (Statement::Assume, Some(condition)) => self.assume(condition, true, rest_of_block),
                (Statement::Narrow, _) => {
                    let proof =
                        found.slot(Slot::Type).map(Proof::Type).or_else(|| having(found, true));
                    if let (Some(subject), Some(proof), Some(then)) =
                        (found.slot(Slot::Subject), proof, then)
                    {
                        let narrowing = Narrowing { region: span(then), proofs: vec![proof] };
                        self.narrowings.entry(subject.text()).or_default().push(narrowing);
                    }
                }
                _ => {}
            }
        }
    }

    fn assume(&mut self, condition: Node<'t>, holds: bool, region: Range<u32>) {
        for (subject, proofs) in self.implied(condition, holds, 0) {
            self.narrowings
                .entry(subject)
                .or_default()
                .push(Narrowing { region: region.clone(), proofs });
        }
    }

    fn implied(&self, condition: Node<'t>, holds: bool, depth: u32) -> Implied<'t> {
        let condition = self.roles.unwrapped(condition);
        let Some((role, found)) =
            self.roles.test(condition).filter(|_| depth < MAX_CONDITION_DEPTH)
        else {
            return Vec::new();
        };
        let operands = |holds| {
            condition.named_children().map(move |child| self.implied(child, holds, depth + 1))
        };
        let about = |proof: Option<Proof<'t>>| {
            found
                .slot(Slot::Subject)
                .zip(proof)
                .map(|(subject, proof)| (subject.text(), vec![proof]))
        };
        match (role, holds) {
            (TestRole::Type, true) => {
                about(found.slot(Slot::Type).map(Proof::Type)).into_iter().collect()
            }
            (TestRole::Guard, true) => about(Some(Proof::Guard(condition))).into_iter().collect(),
            (TestRole::Type, false) => {
                about(found.slot(Slot::Type).map(Proof::NotType)).into_iter().collect()
            }
            (TestRole::Guard, false) => Vec::new(),
            (TestRole::Has | TestRole::Lacks, _) => {
                about(having(found, holds == (role == TestRole::Has))).into_iter().collect()
            }
            (TestRole::Not, _) => operands(!holds).flatten().collect(),
            (TestRole::And, true) | (TestRole::Or, false) => operands(holds).flatten().collect(),
            (TestRole::And, false) | (TestRole::Or, true) => {
                operands(holds).reduce(either).unwrap_or_default()
            }
        }
    }

    /// Applies the tests that cover `node`, unless they came before `assigned_at`.
    pub(super) fn narrowed(
        &mut self,
        mut value: ExprId,
        text: &str,
        node: Node<'t>,
        assigned_at: u32,
    ) -> ExprId {
        let Some(all) = self.narrowings.get(text) else { return value };
        let applies = |each: &&Narrowing| {
            each.region.contains(&node.start()) && assigned_at <= each.region.start
        };
        let applying: Vec<Narrowing> =
            all.iter().filter(applies).take(MAX_APPLIED).cloned().collect();
        for narrowing in applying {
            let cases: Box<[ExprId]> = narrowing
                .proofs
                .iter()
                .map(|proof| {
                    let expr = match *proof {
                        Proof::Type(to) if !to.contains(node) => {
                            Expr::Narrowed { value, to: self.lower(to) }
                        }
                        Proof::NotType(from) if !from.contains(node) => {
                            Expr::Excluded { value, from: self.lower(from) }
                        }
                        Proof::Having { member, text, holds } => Expr::Having {
                            value,
                            member: self.intern(unquoted(member)),
                            text: text.map(|text| self.intern(unquoted(text))),
                            holds,
                        },
                        Proof::Guard(call) if !call.contains(node) => {
                            Expr::Guarded { value, call: self.lower(call) }
                        }
                        _ => return value,
                    };
                    self.add(expr)
                })
                .collect();
            value = if let [only] = *cases { only } else { self.add(Expr::Union(cases)) };
        }
        value
    }
}

fn having<'t>(found: Found<'_, 't>, holds: bool) -> Option<Proof<'t>> {
    Some(Proof::Having { member: found.slot(Slot::Item)?, text: found.slot(Slot::Value), holds })
}

/// What is known when only one of two conditions need hold.
fn either<'t>(left: Implied<'t>, right: Implied<'t>) -> Implied<'t> {
    let merge = |(subject, mut proofs): (&'t str, Vec<Proof<'t>>)| {
        proofs.extend(&right.iter().find(|(other, _)| *other == subject)?.1);
        Some((subject, proofs))
    };
    left.into_iter().filter_map(merge).collect()
}
