//! Likely targets for a call whose receiver does not say what it runs.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingId, Flags, ScopeId, ScopeKind};

use super::methods::{Message, field_set_by};
use super::{Class, Object, Ruby, Side};
use crate::core::provides::method_key;
use crate::core::ty::In;

/// A name that more files define is too common to mean one thing.
const MAX_DEFINING_FILES: usize = 12;
/// More subclasses than this that each supply a method say nothing of any one.
const MAX_SUPPLIERS: usize = 4;

impl<'a> Ruby<'_, 'a> {
    pub(super) fn guess(&mut self, message: &Message<'a>) -> Vec<In<BindingId>> {
        let is_word = message.name.contains(char::is_alphabetic);
        if !is_word
            || message.after.is_some()
            || self.resolver.rules.is_library_method(message.name)
        {
            return Vec::new();
        }
        let mut may_be_anything =
            !message.receiver.is_closed || message.receiver.objects.is_empty();
        for object in message.receiver.objects.iter().filter(|object| object.is_receiver) {
            let supplied = self.supplied_by_heirs(object, message.name);
            if (1..=MAX_SUPPLIERS).contains(&supplied.len()) {
                return supplied;
            }
            // These are mixed with others in ways that the code does not show.
            may_be_anything |=
                matches!(object.class, Class::Anonymous(_)) || self.is_module(&object.class);
        }
        let Some(all) = may_be_anything.then(|| self.namesakes(message.name)).flatten() else {
            return Vec::new();
        };
        let mut roots = Vec::new();
        for &id in all.iter() {
            let Some(link) = self.link_of(id) else { continue };
            let is_reachable = matches!(link.class, Class::Named(_))
                && (message.is_bare || !self.get(id).flags.contains(Flags::PRIVATE));
            let order = self.order_after(&link);
            roots.extend(
                (is_reachable && self.search(&order, message.name).is_none()).then_some(id),
            );
        }
        if roots.len() == 1 { roots } else { Vec::new() }
    }

    pub(super) fn may_be_overridden(&mut self, object: &Object, name: &'a str) -> bool {
        if let Class::Anonymous(scope) = object.class {
            // Only the groups inside it can inherit from it.
            let facts = self.facts(scope.file);
            let is_inside = |id: ScopeId| {
                std::iter::successors(facts[id].parent, |&it| facts[it].parent)
                    .any(|it| it == scope.id)
            };
            let mut classes = facts.scopes().filter(|(_, each)| each.kind == ScopeKind::Class);
            return classes
                .any(|(id, _)| !facts.members_named(id, name).is_empty() && is_inside(id));
        }
        self.namesakes(name).is_none() || !self.supplied_by_heirs(object, name).is_empty()
    }

    /// The methods of that name in the classes that extend or include the object's.
    pub(super) fn supplied_by_heirs(
        &mut self,
        object: &Object,
        name: &'a str,
    ) -> Vec<In<BindingId>> {
        let mut all = self.namesakes(name).unwrap_or_default().to_vec();
        all.retain(|&id| {
            self.link_of(id).is_some_and(|link| {
                let side = link.table.side();
                // A module's instance methods run on the classes that it extends.
                let is_on_its_side =
                    side == object.side || side == Side::Class && self.is_module(&object.class);
                link.class != object.class
                    && is_on_its_side
                    && self.descends_from(&link.class, side, &object.class)
            })
        });
        all
    }

    /// Every method of that name, or None if there are too many to consider.
    pub(super) fn namesakes(&mut self, name: &'a str) -> Option<Rc<[In<BindingId>]>> {
        let work = |this: &mut Self| {
            let keys = [Some(name), field_set_by(name)].into_iter().flatten();
            let keys = keys.map(|each| method_key(this.resolver.lookup.family(), each));
            let mut files: Vec<_> =
                keys.flat_map(|key| this.resolver.visible_providers(key)).collect();
            files.sort_by_key(|&file| this.resolver.lookup.path(file));
            files.dedup();
            let defined_in = |&file| {
                let classes =
                    this.facts(file).scopes().filter(|(_, it)| it.kind == ScopeKind::Class);
                let this = &*this;
                classes.flat_map(move |(id, _)| this.methods_in(In { file, id }, name))
            };
            (files.len() <= MAX_DEFINING_FILES).then(|| files.iter().flat_map(defined_in).collect())
        };
        self.remembered(|this| &mut this.namesakes, name, || None, work)
    }
}
