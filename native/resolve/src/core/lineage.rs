//! The bases of a type, in the order in which members are sought.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BaseKind, Flags, ScopeId, ScopeKind};
use shadowgraph_syntax::{Inheritance, Settings};

use super::Resolver;
use super::ty::{Applied, Env, In, Ty};
use crate::families;

const MAX_ANCESTORS: usize = 128;

/// A class and all its bases, in the order in which they are searched.
pub(crate) type Lineage = Rc<[Ancestor]>;

#[derive(Clone)]
pub(crate) struct Ancestor {
    /// Its type arguments are in terms of the first class's. None for a base that is not known.
    pub class: Option<Applied>,
    /// Whether an unknown base comes from a library.
    pub external: bool,
    /// It lends its fields, but not its methods.
    pub underlying: bool,
    /// Its members are copied into the first class, so they are not inherited ones.
    pub copied: bool,
    pub depth: u32,
}

impl Ancestor {
    pub fn of(class: Applied, depth: u32) -> Self {
        Self { class: Some(class), external: false, underlying: false, copied: false, depth }
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn lineage(&mut self, class: In<ScopeId>) -> Lineage {
        if let Some(known) = self.lineages.get(&class) {
            return known.clone();
        }
        if self.is_supposing() {
            return self.surely(|this| this.lineage(class));
        }
        let itself = Ancestor::of(Applied { scope: class, env: Env::default() }, 0);
        self.lineages.insert(class, [itself.clone()].into());
        let mut all = vec![itself];
        let mut bases = self.bases(class);
        for part in families::other_parts(self, class) {
            let more = self.bases(part.scope).into_iter();
            bases.extend(more.map(|(base, kind)| (base.substitute(&part.env), kind)));
            all.push(Ancestor::of(part, 0));
        }
        for (base, kind) in bases {
            let (underlying, copied) = (kind == BaseKind::Underlying, kind == BaseKind::Copied);
            let Ty::Instance(base) = base else {
                let external = matches!(base, Ty::External(_) | Ty::Function(..));
                all.push(Ancestor { class: None, external, underlying, copied, depth: 1 });
                continue;
            };
            let inherited = self.deeper(|this| this.lineage(base.scope));
            all.extend(inherited.iter().map(|ancestor| Ancestor {
                class: ancestor.class.as_ref().map(|each| Applied {
                    scope: each.scope,
                    env: if each.scope == base.scope {
                        base.env.clone()
                    } else {
                        each.env.under(&base.env)
                    },
                }),
                external: ancestor.external,
                underlying: ancestor.underlying || underlying && ancestor.depth == 0,
                copied,
                depth: ancestor.depth + 1,
            }));
        }
        let lineage: Lineage = order(all, self.settings).into();
        self.lineages.insert(class, lineage.clone());
        lineage
    }

    /// Unions and intersections are taken apart.
    pub(crate) fn bases(&mut self, class: In<ScopeId>) -> Vec<(Ty, BaseKind)> {
        let mut bases = Vec::new();
        for &(expr, kind) in &self.get(class).bases {
            // What a class extends is a value, which need not share its name with a type.
            let by_value = |this: &mut Self| {
                let value = this.value(class.with(expr));
                this.constructed(&value)
            };
            let base = match self.get(class).kind {
                ScopeKind::Object if kind == BaseKind::Underlying => self.value(class.with(expr)),
                _ => self.named_type(class.with(expr)).or_else(|| by_value(self)),
            };
            let mut pending = vec![base];
            while let Some(base) = pending.pop() {
                match base {
                    Ty::Union(parts) | Ty::Intersection(parts) => {
                        pending.extend(parts.iter().rev().cloned())
                    }
                    Ty::Receiver(scope) => bases.push((Ty::instance(scope), kind)),
                    Ty::Function(scopes, _) if kind == BaseKind::Extends => {
                        bases.extend(scopes.first().map(|&scope| (Ty::instance(scope), kind)))
                    }
                    base => bases.push((base, kind)),
                }
            }
        }
        bases.extend(
            self.merged_interfaces(class)
                .map(|interface| (Ty::instance(interface), BaseKind::Implements)),
        );
        bases
    }

    /// A class also has the members of the interfaces that share its name.
    fn merged_interfaces(&self, class: In<ScopeId>) -> impl Iterator<Item = In<ScopeId>> {
        let is_interface =
            move |scope: &In<ScopeId>| self.get(*scope).flags.contains(Flags::INTERFACE);
        let named = self
            .get(class)
            .parent
            .zip(self.scope_name(class))
            .filter(|_| self.settings.separate_type_names && !self.family.has_overloads())
            .filter(|_| !is_interface(&class));
        let namesakes = named
            .map_or(&[][..], |(parent, name)| self.facts(class.file).members_named(parent, name));
        namesakes
            .iter()
            .filter_map(move |&id| self.declared_scope(class.with(id)))
            .filter(is_interface)
    }

    /// The type arguments that `ty` gives to `base`, if it is or extends that.
    pub(crate) fn upcast(&mut self, ty: &Ty, base: In<ScopeId>) -> Option<Env> {
        let (scope, env) = match ty {
            _ if let Some(given) = families::upcast(self, ty, base) => return given,
            Ty::Instance(applied) => (applied.scope, applied.env.clone()),
            Ty::Receiver(scope) => (*scope, Env::default()),
            Ty::Tuple(parts) => {
                let tuple = self.tuple_instance(parts);
                return self.upcast(&tuple, base);
            }
            _ => return None,
        };
        let lineage = self.lineage(scope);
        let mut classes = lineage.iter().filter_map(|ancestor| ancestor.class.as_ref());
        classes
            .find(|class| class.scope == base)
            .map(|class| if scope == base { env.clone() } else { class.env.under(&env) })
    }
}

/// Sorts a depth-first list of ancestors, and drops the repeats.
fn order(mut all: Vec<Ancestor>, settings: &Settings) -> Vec<Ancestor> {
    let keep_last = settings.inheritance == Inheritance::Linearized;
    if settings.inheritance == Inheritance::BreadthFirst {
        all.sort_by_key(|ancestor| ancestor.depth);
    }
    let scope = |ancestor: &Ancestor| ancestor.class.as_ref().map(|class| class.scope);
    let is_repeat = |index: usize| {
        let others = if keep_last && index > 0 { &all[index + 1..] } else { &all[..index] };
        let is_first = index > 0 && scope(&all[0]) == scope(&all[index]);
        is_first
            || others.iter().any(|other| {
                scope(other) == scope(&all[index])
                    && (other.external, other.copied) == (all[index].external, all[index].copied)
            })
    };
    (0..all.len())
        .filter(|&index| !is_repeat(index))
        .take(MAX_ANCESTORS)
        .map(|index| all[index].clone())
        .collect()
}
