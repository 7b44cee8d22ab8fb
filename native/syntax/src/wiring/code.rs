//! A piece of code as a framework sees it, whatever its language.

use super::shapes::{Shape, Shapes, Slot};
use super::{Guard, Pointer, Router, SpotId};
use crate::tree::Node;

const MAX_LABEL_CHARS: usize = 60;
/// A longer chain of calls is generated code, and following it from each link would take long.
const MAX_CHAIN: usize = 32;

#[derive(Clone, Copy)]
pub struct Code<'t> {
    pub(super) shapes: &'t Shapes,
    pub(super) node: Node<'t>,
}

impl PartialEq for Code<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node.id == other.node.id
    }
}

impl<'t> Code<'t> {
    pub fn text(self) -> &'t str {
        self.node.text()
    }

    pub fn shape(self) -> Option<Shape> {
        self.shapes.shape(self.node)
    }

    pub fn is(self, shape: Shape) -> bool {
        self.shape() == Some(shape)
    }

    /// The last word of what it calls, declares or names: `get` of `app.get("/")`.
    pub fn name(self) -> &'t str {
        let is_word = self.shape().is_none() || self.node.is_leaf();
        let named = self.raw_slot(Slot::Name).or(is_word.then_some(self));
        let plain = named.and_then(|name| name.text().split(['<', '[', '(']).next());
        plain.and_then(|name| name.rsplit(['.', ':', '\\']).next()).unwrap_or_default()
    }

    pub fn is_named(self, names: &[&str]) -> bool {
        names.contains(&self.name())
    }

    /// Whether it is a name, or a member of something.
    pub fn is_reference(self) -> bool {
        let is_word = |each: char| each.is_alphanumeric() || "_$@:\\".contains(each);
        let text = self.text();
        self.is(Shape::Member)
            || (self.shape().is_none() || self.is(Shape::Pair))
                && text.chars().all(is_word)
                && !text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn receiver(self) -> Option<Self> {
        self.slot(Slot::Receiver)
    }

    /// That of what the chain of calls starts from, or of its last member: `client` of
    /// `self.client.get(…).json()`.
    pub fn receiver_name(self) -> &'t str {
        let first = self.earlier_calls().last().unwrap_or(self);
        first.receiver().unwrap_or(first).name()
    }

    /// Of a call: the name that it calls.
    pub fn callee(self) -> Option<Self> {
        self.slot(Slot::Name)
    }

    pub fn block(self) -> Option<Self> {
        self.slot(Slot::Block)
    }

    pub fn key(self) -> Option<Self> {
        self.slot(Slot::Key)
    }

    pub fn value(self) -> Option<Self> {
        self.slot(Slot::Value)
    }

    pub fn declared_type(self) -> Option<Self> {
        self.slot(Slot::Type)
    }

    /// The arguments that have no name; or the elements, parameters or bases.
    pub fn arguments(self) -> Vec<Self> {
        self.entries().filter(|each| !each.is(Shape::Pair)).collect()
    }

    pub fn argument(self, index: usize) -> Option<Self> {
        self.entries().filter(|each| !each.is(Shape::Pair)).nth(index)
    }

    /// Named arguments, or the entries of a map.
    pub fn pairs(self) -> Vec<(Self, Self)> {
        let pairs = self.entries().filter(|each| each.is(Shape::Pair));
        pairs.filter_map(|pair| pair.key().zip(pair.value())).collect()
    }

    /// A named argument, an entry of a map, or an entry of a map that is an argument.
    pub fn option(self, key: &str) -> Option<Self> {
        let is_map = |each: &Self| each.is(Shape::Collection) && !self.is(Shape::Collection);
        let holders = std::iter::once(self).chain(self.entries().filter(is_map));
        let mut pairs = holders.flat_map(Self::pairs);
        pairs
            .find(|(name, _)| name.string().as_deref().unwrap_or(name.text()) == key)
            .map(|it| it.1)
    }

    /// The argument that has this name, or else this position.
    pub fn given(self, index: usize, key: &str) -> Option<Self> {
        self.option(key).or_else(|| self.argument(index))
    }

    /// Those of a list. Anything else is its own one element.
    pub fn elements(self) -> Vec<Self> {
        if self.is(Shape::Collection) { self.arguments() } else { vec![self] }
    }

    /// The terms of a sum. Anything else is its own one term.
    pub fn terms(self) -> Vec<Self> {
        let (mut terms, mut pending) = (Vec::new(), vec![self]);
        while let Some(next) = pending.pop() {
            match next.is(Shape::Join) {
                true => pending.extend(next.children().collect::<Vec<_>>().into_iter().rev()),
                false => terms.push(next),
            }
        }
        terms
    }

    /// The calls whose result it is called on, nearest first.
    pub fn earlier_calls(self) -> impl Iterator<Item = Self> {
        let earlier = |call: &Self| call.receiver().filter(|each| each.is(Shape::Call));
        std::iter::successors(earlier(&self), earlier).take(MAX_CHAIN)
    }

    /// The calls that are made on its result, nearest first.
    pub fn later_calls(self) -> impl Iterator<Item = Self> {
        let later = |call: &Self| {
            let outer = call.around().find(|each| !each.is(Shape::Member))?;
            (outer.is(Shape::Call) && outer.receiver() == Some(*call)).then_some(outer)
        };
        std::iter::successors(later(&self), later).take(MAX_CHAIN)
    }

    /// All that has a shape and holds it, nearest first.
    pub fn around(self) -> impl Iterator<Item = Self> {
        let outer = self.node.ancestors().map(move |node| self.at(node));
        outer.filter(|each| each.shape().is_some_and(|shape| shape != Shape::Same))
    }

    pub fn enclosing(self, shape: Shape) -> Option<Self> {
        self.around().find(|each| each.is(shape))
    }

    /// All that has this shape in it, itself too, in source order.
    pub fn inside(self, shape: Shape) -> impl Iterator<Item = Self> {
        let order = &self.shapes.order;
        let rest = &order[order.partition_point(|&id| id < self.node.id)..];
        let ids = rest.iter().take_while(move |&&id| id < self.node.after());
        ids.map(move |&id| self.at(self.node.at(id))).filter(move |each| each.is(shape))
    }

    /// Of a class: the declarations of this shape that are directly in it.
    pub fn members(self, shape: Shape) -> impl Iterator<Item = Self> {
        let is_holder = |each: &Self| {
            matches!(each.shape(), Some(Shape::Class | Shape::Function | Shape::Closure))
        };
        self.inside(shape).filter(move |each| each.around().find(is_holder) == Some(self))
    }

    /// Whether its function returns it.
    pub fn is_returned(self) -> bool {
        self.shapes.results.iter().any(|&id| self.at(self.node.at(id)).unwrapped() == self)
    }

    /// Whether it runs only under a condition that the code around `outer` is not under.
    pub fn is_conditional_in(self, outer: Self) -> bool {
        self.shapes.branch_around(self.node).is_some_and(|branch| outer.node.contains(branch))
    }

    /// Whether nothing, not even a space, stands before it on its line.
    pub fn starts_line(self) -> bool {
        let before = self.node.source().get(..self.node.start() as usize).unwrap_or_default();
        before.is_empty() || before.ends_with('\n')
    }

    pub fn contains(self, other: Self) -> bool {
        self.node.contains(other.node)
    }

    pub fn decorators(self) -> impl Iterator<Item = Self> {
        let ids = self.shapes.decorators.get(&self.node.id).into_iter().flatten();
        ids.map(move |&id| self.at(self.node.at(id)))
    }

    pub fn decorator(self, names: &[&str]) -> Option<Self> {
        self.decorators().find(|each| each.is_named(names))
    }

    /// Of a decorator: its declaration.
    pub fn decorated(self) -> Option<Self> {
        self.shapes.decorated.get(&self.node.id).map(|&id| self.at(self.node.at(id)))
    }

    /// Of a class or function: what is written before its body.
    pub fn header(self) -> &'t str {
        let end = self.block().map_or(self.node.end(), |body| body.node.start());
        self.node.source().get(self.node.start() as usize..end as usize).unwrap_or_default()
    }

    /// Of a class: whether its header names a base whose name passes the test.
    pub fn extends(self, test: impl Fn(&str) -> bool) -> bool {
        let after_name =
            self.slot(Slot::Name).map_or(0, |name| name.node.end() - self.node.start());
        let bases = self.header().get(after_name as usize..).unwrap_or_default();
        bases.split(|each: char| !each.is_alphanumeric() && each != '_').any(test)
    }

    pub fn spot(self) -> SpotId {
        self.shapes.spot(self.node)
    }

    pub fn router(self) -> Router {
        Router::Value(self.spot())
    }

    /// The code that it names or declares. None for a function that is written in place.
    pub fn pointer(self) -> Option<Pointer> {
        match self.shape() {
            Some(Shape::Closure | Shape::String) => None,
            Some(Shape::Function | Shape::Class) => Some(self.declared()),
            _ => Some(Pointer::Value(self.spot())),
        }
    }

    /// The symbol that it declares, or in which it stands.
    pub fn declared(self) -> Pointer {
        Pointer::Around(self.spot())
    }

    pub fn member(self, name: &str) -> Pointer {
        Pointer::Member(self.spot(), name.to_owned())
    }

    pub fn guard(self) -> Guard {
        let code = match self.shape() {
            Some(Shape::Decorator) => self.value().and_then(Self::pointer),
            _ => self.pointer(),
        };
        Guard { label: self.label(), code }
    }

    /// Of a call that wraps a handler: the function that it calls, as a guard.
    pub fn wrapper(self) -> Guard {
        let owner =
            self.receiver().filter(|it| it.is_reference()).map(|it| format!("{}.", it.text()));
        Guard {
            label: owner.unwrap_or_default() + self.name(),
            code: Some(Pointer::Callee(self.spot())),
        }
    }

    /// Its text, on one short line.
    pub fn label(self) -> String {
        if self.is(Shape::Closure) {
            return "(inline)".to_owned();
        }
        let text = self.string().unwrap_or_else(|| self.text().trim_start_matches('@').to_owned());
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.char_indices().nth(MAX_LABEL_CHARS) {
            Some((end, _))
                if self.is(Shape::Call)
                    && let Some((callee, _)) = line[..end].split_once('(') =>
            {
                format!("{callee}(…)")
            }
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }

    pub(super) fn slot(self, slot: Slot) -> Option<Self> {
        self.raw_slot(slot).map(Self::unwrapped)
    }

    pub(super) fn raw_slot(self, slot: Slot) -> Option<Self> {
        let id = self.shapes.found.get(&self.node.id)?.slots[slot as usize]?;
        Some(self.at(self.node.at(id)))
    }

    pub(crate) fn unwrapped(mut self) -> Self {
        while let Some(inner) = self.raw_slot(Slot::Value).filter(|_| self.is(Shape::Same)) {
            self = inner;
        }
        self
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.node.named_children().map(move |node| self.at(node).unwrapped())
    }

    pub(super) fn at(self, node: Node<'t>) -> Self {
        Self { node, ..self }
    }

    fn entries(self) -> impl Iterator<Item = Self> {
        let list = self.raw_slot(Slot::Arguments).or(self.is(Shape::Collection).then_some(self));
        list.into_iter().flat_map(Self::children)
    }
}
