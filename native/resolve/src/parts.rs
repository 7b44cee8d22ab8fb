//! One class that is declared in several places: in parts of one name, or in blocks that name
//! their owner. The lineage of each part holds all the others, so any of them can stand for it.

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, Facts, Flags, ScopeId, ScopeKind,
};

use crate::generics::Inferred;
use crate::namespaces::full_name;
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{FileId, Key, Resolver};

/// Stands for the name of the type where a block is for every type that meets some bounds.
pub(crate) const ANY_OWNER: &str = "*";

/// Each part, with the simple name of the class that it adds to.
fn parts(facts: &Facts) -> impl Iterator<Item = (ScopeId, &str)> {
    let partial = facts.scopes().filter(|(_, scope)| {
        scope.kind == ScopeKind::Class && scope.flags.contains(Flags::PARTIAL)
    });
    partial.filter_map(|(id, scope)| match scope.owner {
        Some(owner) => Some((id, head_name(facts, owner)?)),
        None => Some((id, simple_name(facts, id)?)),
    })
}

fn simple_name(facts: &Facts, class: ScopeId) -> Option<&str> {
    facts.name(facts[class].name?).rsplit(['.', ':', '\\']).next()
}

fn head_name(facts: &Facts, ty: ExprId) -> Option<&str> {
    match &facts[ty] {
        Expr::Free { name, .. } | Expr::Member { name, .. } => Some(facts.name(*name)),
        Expr::Index { object, .. } => head_name(facts, *object),
        Expr::Builtin { name, .. } => Some(facts.name(*name)),
        Expr::Bound(ids) if facts[*ids.first()?].kind == BindingKind::TypeParameter => {
            Some(ANY_OWNER)
        }
        Expr::Bound(ids) => {
            let binding = &facts[*ids.first()?];
            let imported = match binding.value.map(|value| &facts[value]) {
                Some(Expr::Import(import)) => facts[*import].item,
                _ => None,
            };
            Some(facts.name(imported.unwrap_or(binding.name)))
        }
        _ => None,
    }
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    parts(facts).map(move |(_, name)| part_key(family, name))
}

fn part_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "part", name])
}

impl<'a> Resolver<'a> {
    /// The other parts of a class, with their type parameters in terms of its own.
    pub(crate) fn other_parts(&mut self, class: In<ScopeId>) -> Vec<Applied> {
        if !self.settings.partial_classes || self.get(class).kind != ScopeKind::Class {
            return Vec::new();
        }
        let Some(owner) = self.get(class).owner else { return self.parts_added_to(class) };
        let Ty::Instance(whole) = self.named_type(class.with(owner)) else { return Vec::new() };
        let others =
            self.parts_added_to(whole.scope).into_iter().filter(|part| part.scope != class);
        let others = others.map(|part| Applied { env: part.env.under(&whole.env), ..part });
        std::iter::once(whole.clone()).chain(others).collect()
    }

    /// Those that add to any type of that simple name, the prelude's first.
    pub(crate) fn parts_named(&self, name: &str) -> Vec<In<ScopeId>> {
        let files = self.visible_providers(part_key(self.lookup.family(), name));
        let named = |file| {
            let named = parts(self.facts(file)).filter(|(_, each)| *each == name);
            named.map(move |(id, _)| In { file, id })
        };
        std::iter::once(FileId::PRELUDE).chain(files).flat_map(named).collect()
    }

    fn parts_added_to(&mut self, class: In<ScopeId>) -> Vec<Applied> {
        if let Some(known) = self.namesake_parts.get(&class) {
            return known.clone();
        }
        let Some(name) = simple_name(self.facts(class.file), class.id) else { return Vec::new() };
        let variables: Vec<Ty> =
            self.type_parameters(class).into_iter().map(Ty::Variable).collect();
        let (mut found, mut has_blocks) = (Vec::new(), false);
        for file in self.visible_providers(part_key(self.lookup.family(), name)) {
            for (id, _) in parts(self.facts(file)).filter(|(_, each)| *each == name) {
                let part = In { file, id };
                has_blocks |= self.get(part).owner.is_some();
                let arguments = match self.get(part).owner {
                    Some(owner) => self.owner_arguments(part.with(owner), class, &variables),
                    None if part != class && self.are_namesake_parts(class, part) => {
                        Some(self.bind_parameters(part, &variables))
                    }
                    None => None,
                };
                found.extend(arguments.map(|given| Applied { scope: part, env: Env::new(given) }));
            }
        }
        // What a block names may not be worked out yet.
        if !has_blocks {
            self.namesake_parts.insert(class, found.clone());
        }
        found
    }

    /// If `owner` names the class: what that makes the variables that it mentions.
    fn owner_arguments(
        &mut self,
        owner: In<ExprId>,
        class: In<ScopeId>,
        variables: &[Ty],
    ) -> Option<Inferred> {
        let Ty::Instance(named) = self.named_type(owner) else { return None };
        let own = self.bind_parameters(class, variables).into_iter();
        let renamed = own.filter_map(|(slot, variable)| match named.env.get(slot)? {
            Ty::Variable(id) => Some((Slot::Variable(*id), variable)),
            _ => None,
        });
        (named.scope == class).then(|| renamed.collect())
    }

    pub(crate) fn are_namesake_parts(&self, one: In<ScopeId>, other: In<ScopeId>) -> bool {
        let identity = |class: In<ScopeId>| {
            let (facts, scope) = (self.facts(class.file), self.get(class));
            let is_part = scope.flags.contains(Flags::PARTIAL) && class.file != FileId::PRELUDE;
            is_part.then(|| (full_name(facts, class.id), scope.type_parameters.len()))
        };
        identity(one).is_some_and(|one| Some(one) == identity(other))
            && self.rules.can_join(self.lookup.path(one.file), self.lookup.path(other.file))
    }

    /// Whether an earlier one of these declarations is another part of the same class.
    pub(crate) fn is_later_part(&self, id: In<BindingId>, all: &[In<BindingId>]) -> bool {
        let Some(part) = self.declared_scope(id).filter(|_| self.settings.partial_classes) else {
            return false;
        };
        let earlier = all.iter().take_while(|&&each| each != id);
        earlier
            .filter_map(|&each| self.declared_scope(each))
            .any(|each| self.are_namesake_parts(each, part))
    }
}
