//! Declarations in the manner of C, where `int *(*name)[2]` wraps a name in parts of its type, and
//! only the wrapping says whether it is a function. No query can follow that to any depth, so a
//! statement's `@declarator` is taken apart here, into the slots that any other language gives.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::roles::{Found, Roles};
use super::vocabulary::{ExprRole, PatternRole, ScopeRole, Slot, Statement, Trait};
use crate::facts::Flags;
use crate::symbol::SymbolKind;
use crate::tree::{Node, NodeId};

/// A declarator, from the outside in.
#[derive(Default)]
struct Parts<'t> {
    name: Option<Node<'t>>,
    owner: Option<Node<'t>>,
    value: Option<Node<'t>>,
    pointers: Vec<Node<'t>>,
    /// The part that makes the name a function, and its list of parameters.
    function: Option<(Node<'t>, Node<'t>)>,
    /// It names something that holds a function.
    points_to_function: bool,
}

/// For the parameter list of each declared function: the declaration, and its shape so far.
type Signatures = FxHashMap<NodeId, (NodeId, Xxh3Default)>;

impl<'t> Roles<'t> {
    pub(super) fn resolve_c_declarators(&mut self) {
        let mut signatures = Signatures::default();
        for (id, statement, index) in std::mem::take(&mut self.statements) {
            let (node, found) = (self.root.at(id), self.found(index));
            let parts = found.slot(Slot::Declarator).map(|declarator| self.take_apart(declarator));
            let resolved = match (statement, parts) {
                (Statement::Parameter, parts) => {
                    self.parameter(node, index, parts, &mut signatures)
                }
                (_, None) => Some((statement, index)),
                (Statement::Symbol(kind), Some(parts)) if kind.is_type() => {
                    self.named_type(index, &parts).map(|index| (statement, index))
                }
                (_, Some(parts)) if parts.function.is_some() => {
                    let index = self.function(node, index, &parts, &mut signatures);
                    index.map(|index| (Statement::Symbol(SymbolKind::Function), index))
                }
                (_, Some(parts)) => Some((statement, self.variable(index, &parts))),
            };
            self.statements.extend(resolved.map(|(statement, index)| (id, statement, index)));
        }
        self.shapes =
            signatures.into_values().map(|(node, shape)| (node, shape.finish())).collect();
    }

    fn take_apart(&self, declarator: Node<'t>) -> Parts<'t> {
        let (mut parts, mut next) = (Parts::default(), Some(declarator));
        while let Some((node, (role, found))) =
            next.and_then(|node| Some((node, self.pattern(node)?)))
        {
            next = found.slot(Slot::Target);
            match role {
                PatternRole::Pointer => {
                    parts.points_to_function |= parts.function.take().is_some();
                    parts.pointers.push(node);
                }
                PatternRole::Function => {
                    parts.function = found.slot(Slot::Arguments).map(|list| (node, list));
                    // A conversion operator is its own name.
                    parts.name = found.slot(Slot::Type).map(|_| node);
                }
                PatternRole::Qualified => parts.owner = found.slot(Slot::Owner),
                PatternRole::Same => parts.value = parts.value.or(found.slot(Slot::Value)),
                _ => parts.name = Some(node),
            }
        }
        parts
    }

    /// The node that stands for the declared type. None if that is inferred, or is a function's.
    fn declared_type(&mut self, index: u32, parts: &Parts<'t>) -> Option<Node<'t>> {
        let converts_to = parts.name.and_then(|name| self.pattern(name)?.1.slot(Slot::Type));
        let mut ty = self.found(index).slot(Slot::Type).or(converts_to)?;
        if parts.points_to_function || matches!(self.expr(ty), Some((ExprRole::Nothing, _))) {
            return None;
        }
        for &pointer in &parts.pointers {
            let index = self.derive(self.pattern(pointer)?.1.index, [(Slot::Argument, Some(ty))]);
            self.nodes[pointer.index()].expr = Some((ExprRole::Builtin, index));
            ty = pointer;
        }
        Some(ty)
    }

    fn named_type(&mut self, index: u32, parts: &Parts<'t>) -> Option<u32> {
        let name = parts.name.filter(|&name| !self.flags(name).contains(Flags::IMPLIED))?;
        let aliased = self.declared_type(index, parts).filter(|_| parts.function.is_none());
        let body = self.found(index).slot(Slot::Body);
        let slots = [(Slot::Name, Some(name)), (Slot::Owner, parts.owner), (Slot::Value, aliased)];
        let derived = self.derive(index, slots.into_iter().chain([(Slot::Body, body)]));
        if let Some(class) = body.and_then(Node::parent) {
            self.nodes[class.index()].scope = Some((ScopeRole::Class, derived));
        }
        Some(derived)
    }

    /// None for a declaration that adds nothing: in a block, of a friend, or after a comma.
    fn function(
        &mut self,
        node: Node<'t>,
        index: u32,
        parts: &Parts<'t>,
        signatures: &mut Signatures,
    ) -> Option<u32> {
        let (name, (declarator, parameters)) = parts.name.zip(parts.function)?;
        self.nodes[name.index()].traits |= 1 << Trait::Label as u16;
        let around = node.ancestors().find_map(|outer| self.scope(outer)).map(|(role, _)| role);
        let is_local = matches!(around, Some(ScopeRole::Block | ScopeRole::Function));
        if is_local || self.flags(node).contains(Flags::IMPLIED) || self.scope(node).is_some() {
            return None;
        }
        let body = self.found(index).slot(Slot::Body);
        if let Some(result) = self.declared_type(index, parts) {
            self.statements.push((result.id, Statement::Returns, index));
        }
        let named = self.pattern(name).filter(|(_, found)| found.property("name").is_some());
        let slots = [(Slot::Name, Some(name)), (Slot::Owner, parts.owner), (Slot::Body, body)];
        let derived = self.derive(named.map_or(index, |(_, found)| found.index), slots);
        let mut flags =
            (self.flags(node) - Flags::SIGNATURE - Flags::CONSTANT) | self.flags(declarator);
        flags.set(Flags::SIGNATURE, body.is_none() && parts.owner.is_none());
        self.nodes[node.index()].flags = flags;
        self.nodes[node.index()].scope = Some((ScopeRole::Function, derived));
        signatures.insert(parameters.id, (node.id, Xxh3Default::new()));
        Some(derived)
    }

    /// None for one of a function type, which declares no name.
    fn parameter(
        &mut self,
        node: Node<'t>,
        index: u32,
        parts: Option<Parts<'t>>,
        signatures: &mut Signatures,
    ) -> Option<(Statement, u32)> {
        let derived = parts.as_ref().map_or(index, |parts| self.variable(index, parts));
        let list = node.parent()?;
        let Some((_, shape)) = signatures.get_mut(&list.id) else {
            let holder = list.parent().and_then(|holder| self.pattern(holder));
            let is_of_type = matches!(holder, Some((PatternRole::Function, _)));
            return (!is_of_type).then_some((Statement::Parameter, derived));
        };
        let name = parts.and_then(|parts| parts.name).map(|name| name.id);
        let leaves = node.descendants().filter(|each| each.is_leaf() && !each.is_extra());
        let mut words: Vec<&str> = Vec::new();
        for leaf in
            leaves.filter(|leaf| Some(leaf.id) != name).take_while(|leaf| leaf.text() != "=")
        {
            // A definition may qualify a type that its declaration does not.
            let qualifies =
                leaf.parent().and_then(|parent| self.pattern(parent)).is_some_and(|(role, _)| {
                    role == PatternRole::Qualified && leaf.next_sibling().is_some()
                });
            words.extend((!qualifies).then(|| leaf.text()));
        }
        words.hash(shape);
        Some((Statement::Parameter, derived))
    }

    fn variable(&mut self, index: u32, parts: &Parts<'t>) -> u32 {
        let ty = self.declared_type(index, parts).filter(|_| parts.function.is_none());
        let value = parts.value.or(self.found(index).slot(Slot::Value));
        let is_alias = self.found(index).slot(Slot::Type).is_none();
        parts
            .name
            .iter()
            .for_each(|name| self.nodes[name.index()].traits |= 1 << Trait::Label as u16);
        match parts.owner.filter(|_| !is_alias) {
            Some(owner) => {
                self.derive(index, [(Slot::Name, parts.name), (Slot::Owner, Some(owner))])
            }
            None => self.derive(
                index,
                [(Slot::Target, parts.name), (Slot::Type, ty), (Slot::Value, value)],
            ),
        }
    }

    /// All that qualifies a declared name, from `owner`, the last part of that.
    pub(super) fn owners(&self, owner: Node<'t>) -> Vec<Node<'t>> {
        let qualifies = |node| match self.pattern(node) {
            Some((PatternRole::Qualified, found)) => Some::<Found>(found),
            _ => None,
        };
        let earlier = owner.ancestors().map_while(qualifies).skip(1);
        let mut owners = vec![owner];
        owners.extend(earlier.filter_map(|found| found.slot(Slot::Owner)));
        owners.reverse();
        owners
    }

    /// A name of several tokens, such as `operator ==` , `~Lock` or `a::b`, however it is spaced.
    pub(super) fn declared_name(&self, name: Node<'t>) -> Option<String> {
        let (_, found) = self.pattern(name).filter(|_| !name.is_leaf())?;
        let end = found.slot(Slot::Arguments).map_or(name.end(), Node::start);
        let leaves =
            name.descendants().filter(|it| it.is_leaf() && !it.is_extra() && it.start() < end);
        let separator = if found.slot(Slot::Type).is_some() { "·" } else { "." };
        let mut text = String::new();
        for word in leaves.map(Node::text) {
            let is_part = |each: char| each.is_alphanumeric() || each == '_';
            text.extend((text.ends_with(is_part) && word.starts_with(is_part)).then_some(' '));
            text.push_str(if word == "::" { separator } else { word });
        }
        Some(text)
    }
}
