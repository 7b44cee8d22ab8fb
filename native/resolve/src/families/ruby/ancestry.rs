//! The parts of a class, and the order in which it, its mixins and its superclasses are searched.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BaseKind, Flags, ScopeId, ScopeKind};

use super::keys::{Claim, is_filled, patched_name};
use super::{Class, Ruby, Side};
use crate::FileId;
use crate::core::ty::In;

const MAX_LINKS: usize = 256;

/// Without the root type, which ends every search. None stands for an ancestor that is not known.
pub(super) type Chain = Rc<[Option<Link>]>;

/// Some of the methods of one class or module.
#[derive(Clone, PartialEq)]
pub(super) struct Link {
    pub class: Class,
    pub table: Table,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Table {
    Instance,
    Static,
    /// Those that a module gives to the classes that include it.
    ForIncluders,
}

impl Table {
    pub fn of(flags: Flags) -> Self {
        match () {
            _ if flags.contains(Flags::EXTENSION) => Self::ForIncluders,
            _ if flags.contains(Flags::STATIC) => Self::Static,
            _ => Self::Instance,
        }
    }

    pub fn holds(self, flags: Flags) -> bool {
        self == Self::of(flags) || self == Self::Static && flags.contains(Flags::CLASS_RECEIVER)
    }

    pub fn side(self) -> Side {
        if self == Self::Instance { Side::Instance } else { Side::Class }
    }
}

impl Ruby<'_, '_> {
    /// The class that a scope declares or adds to.
    pub(super) fn class_of(&mut self, scope: In<ScopeId>) -> Class {
        match (self.get(scope).name, self.get(scope).owner) {
            (Some(_), _) => Class::Named(self.full_name(scope)),
            (_, Some(owner)) if let Some(class) = self.value(scope.with(owner)).as_class() => class,
            _ => Class::Anonymous(scope),
        }
    }

    /// The scopes that give it methods, fields or bases.
    pub(super) fn parts(&mut self, class: &Class) -> Rc<[In<ScopeId>]> {
        let work = |this: &mut Self| {
            let name = match class {
                Class::Named(name) => name,
                Class::Anonymous(scope) => return [*scope].into(),
            };
            let mut parts = Vec::new();
            for file in this.claimants(Claim::MayFill, name).into_iter().chain([FileId::PRELUDE]) {
                let named = this.classes_named(file, name).into_iter();
                parts.extend(named.filter(|part| is_filled(this.facts(file), part.id)));
            }
            // Finding what a patch names can take this class's own mixins.
            this.parts.insert(class.clone(), parts.as_slice().into());
            let simple = name.rsplit('.').next().unwrap_or_default();
            for file in this.claimants(Claim::Patches, simple) {
                let facts = this.facts(file);
                let alike =
                    facts.scopes().filter(|(_, it)| patched_name(facts, it) == Some(simple));
                let patches = alike.map(|(id, _)| In { file, id });
                parts.extend(patches.filter(|&patch| this.class_of(patch) == *class));
            }
            parts.into()
        };
        self.remembered(|this| &mut this.parts, class.clone(), Rc::default, work)
    }

    pub(super) fn is_module(&mut self, class: &Class) -> bool {
        self.parts(class).iter().any(|&part| self.get(part).flags.contains(Flags::INTERFACE))
    }

    /// Whether the link may have methods that cannot be seen.
    pub(super) fn is_opaque(&mut self, link: &Option<Link>) -> bool {
        match link.as_ref().map(|link| &link.class) {
            Some(Class::Named(name)) => self.declared("", name).is_none(),
            Some(Class::Anonymous(_)) => false,
            None => true,
        }
    }

    pub(super) fn chain(&mut self, class: &Class, side: Side) -> Chain {
        let table = if side == Side::Class { Table::Static } else { Table::Instance };
        let own = Some(Link { class: class.clone(), table });
        let work = |this: &mut Self| {
            let inherited = this.inherited_chain(class, side);
            // The names of its mixins are sought in what it inherits.
            let so_far = std::iter::once(&own).chain(&*inherited).cloned().collect();
            this.chains.insert((class.clone(), side), so_far);
            let (before, after) = match side {
                Side::Instance => (
                    this.mixins(class, BaseKind::Prepended),
                    this.mixins(class, BaseKind::Implements),
                ),
                Side::Class => (Vec::new(), this.class_mixins(class)),
            };
            // A module that is included again keeps the place that it had.
            let mut links: Vec<_> = inherited.iter().rev().cloned().collect();
            for link in before.into_iter().chain([own.clone()]).chain(after).rev() {
                links.extend((link.is_none() || !links.contains(&link)).then_some(link));
            }
            links.into_iter().rev().take(MAX_LINKS).collect()
        };
        self.remembered(
            |this| &mut this.chains,
            (class.clone(), side),
            || [own.clone()].into(),
            work,
        )
    }

    /// All that is searched for an object's method.
    pub(super) fn search_order(&mut self, class: &Class, side: Side) -> Vec<Option<Link>> {
        let settings = self.resolver.settings;
        let class_type = (side == Side::Class).then_some("Class");
        let mut links = self.chain(class, side).to_vec();
        for implied in class_type.into_iter().chain(settings.root_type.as_deref()) {
            links.extend_from_slice(&self.chain(&Class::Named(implied.into()), Side::Instance));
        }
        links
    }

    fn inherited_chain(&mut self, class: &Class, side: Side) -> Chain {
        // A group of tests inherits from the one around it.
        if let Class::Anonymous(scope) = *class
            && self.get(scope).flags.contains(Flags::LEXICAL_THIS)
        {
            let facts = self.facts(scope.file);
            let mut around = std::iter::successors(facts[scope.id].parent, |&id| facts[id].parent);
            let Some(outer) = around.find(|&id| facts[id].kind == ScopeKind::Class) else {
                return [None].into();
            };
            let outer = self.class_of(scope.with(outer));
            return match self.is_module(&outer) {
                true => [None].into(),
                false => self.chain(&outer, side),
            };
        }
        let mut parts = self.parts(class).to_vec();
        // Unrelated programs can each have a class of one name.
        parts.sort_by_key(|part| part.file != self.resolver.origin);
        let written = parts.iter().find_map(|part| {
            let base = self.get(*part).bases.iter().find(|(_, kind)| *kind == BaseKind::Extends)?;
            Some(part.with(base.0))
        });
        match written.map(|base| self.value(base).as_class()) {
            Some(Some(base)) if base != *class => self.chain(&base, side),
            Some(_) => [None].into(),
            None => Chain::default(),
        }
    }

    /// The chains of the mixins of one kind, from the one that takes precedence.
    fn mixins(&mut self, class: &Class, wanted: BaseKind) -> Vec<Option<Link>> {
        let mut links = Vec::new();
        for part in self.parts(class).iter().rev() {
            for (base, _) in self.get(*part).bases.iter().rev().filter(|it| it.1 == wanted) {
                match self.value(part.with(*base)).as_class() {
                    Some(module) => links.extend_from_slice(&self.chain(&module, Side::Instance)),
                    None => links.push(None),
                }
            }
        }
        links
    }

    /// What the class is extended with, by itself and by the modules that it includes.
    fn class_mixins(&mut self, class: &Class) -> Vec<Option<Link>> {
        let mut links = self.mixins(class, BaseKind::ForClass);
        for kind in [BaseKind::Prepended, BaseKind::Implements] {
            for included in self.mixins(class, kind) {
                if let Some(link) = &included {
                    links.extend(self.mixins(&link.class, BaseKind::ForIncluders));
                }
                links.push(included.map(|link| Link { table: Table::ForIncluders, ..link }));
            }
        }
        links
    }
}
