//! Types, to the precision that finding a member needs.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingId, ScopeId};

use crate::{FileId, Module};

/// A wider union is as good as unknown, and costs more.
const MAX_UNION: usize = 64;
/// Type arguments nested deeper than this are forgotten, so recursive generics stay small.
const MAX_NESTING: u32 = 6;

/// Something in the facts of one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct In<T> {
    pub file: FileId,
    pub id: T,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Ty {
    #[default]
    Unknown,
    Nothing,
    /// From a library; with its dotted name while that is known.
    External(Option<Rc<str>>),
    Module(Module),
    /// Of a class, an interface, an object literal, or a function that serves as a class.
    Instance(Applied),
    /// The class of such instances, as a value.
    Class(Rc<Ty>),
    /// One function, or the overloads of one.
    Function(Rc<[In<ScopeId>]>, Env),
    Variable(In<BindingId>),
    /// The receiver of a method of this class: an instance of it, or of a subclass.
    Receiver(In<ScopeId>),
    /// The same, with only the members that come later in its lineage than those of `after`.
    Super {
        class: In<ScopeId>,
        after: In<ScopeId>,
    },
    Tuple(Rc<[Ty]>),
    Union(Rc<[Ty]>),
    Intersection(Rc<[Ty]>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Applied {
    pub scope: In<ScopeId>,
    pub env: Env,
}

/// What type variables stand for. The first entry for a variable counts.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Env(Option<Rc<[(Slot, Ty)]>>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Variable(In<BindingId>),
    Receiver,
    /// What an extension method is called on.
    Extended,
    /// Marks the environment of a closure or an object literal, which can mention any variable
    /// around it and so takes in all that is substituted.
    Open,
}

impl<T> In<T> {
    /// Something else in the same file.
    pub fn with<U>(&self, id: U) -> In<U> {
        In { file: self.file, id }
    }
}

impl Ty {
    pub fn instance(scope: In<ScopeId>) -> Self {
        Self::Instance(Applied { scope, env: Env::default() })
    }

    pub fn inherited_by(class: In<ScopeId>) -> Self {
        Self::Super { class, after: class }
    }

    /// Nulls and unknowns drop out where anything else is known: a member can only be theirs.
    pub fn union(cases: impl IntoIterator<Item = Self>) -> Self {
        let mut known: Vec<Self> = Vec::new();
        let mut fallback = Self::Nothing;
        for case in cases {
            for each in case.cases() {
                match each {
                    Self::Nothing => {}
                    Self::Unknown => fallback = Self::Unknown,
                    _ if known.contains(each) => {}
                    _ => known.push(each.clone()),
                }
            }
        }
        match known.len() {
            0 | 1 => known.pop().unwrap_or(fallback),
            2..=MAX_UNION => Self::Union(known.into()),
            _ => Self::Unknown,
        }
    }

    pub fn cases(&self) -> &[Self] {
        match self {
            Self::Union(cases) => cases,
            single => std::slice::from_ref(single),
        }
    }

    pub fn map_cases(&self, map: impl FnMut(&Self) -> Self) -> Self {
        Self::union(self.cases().iter().map(map))
    }

    /// Whether it says anything about members.
    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown | Self::Nothing)
    }

    pub fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_known() { self } else { other() }
    }

    pub fn class(&self) -> Self {
        self.map_cases(|case| match case {
            Self::Unknown | Self::Nothing | Self::External(_) => case.clone(),
            Self::Class(_) => Self::Unknown,
            _ => Self::Class(Rc::new(case.clone())),
        })
    }

    /// Undoes [`Self::class`].
    pub fn instances(&self) -> Self {
        self.map_cases(|case| match case {
            Self::Class(instance) => Self::clone(instance),
            Self::External(_) => case.clone(),
            _ => Self::Unknown,
        })
    }

    pub fn substitute(&self, env: &Env) -> Self {
        if env.0.is_none() { self.clone() } else { self.substitute_to_depth(env, MAX_NESTING) }
    }

    fn substitute_to_depth(&self, env: &Env, depth: u32) -> Self {
        let Some(deeper) = depth.checked_sub(1) else { return Self::Unknown };
        let each = |parts: &[Self]| {
            parts.iter().map(|part| part.substitute_to_depth(env, deeper)).collect()
        };
        match self {
            Self::Variable(id) => env.get(Slot::Variable(*id)).unwrap_or(self).clone(),
            Self::Receiver(_) => env.get(Slot::Receiver).unwrap_or(self).clone(),
            Self::Instance(applied) => Self::Instance(Applied {
                scope: applied.scope,
                env: applied.env.inside(env, deeper),
            }),
            Self::Function(scopes, own) => Self::Function(scopes.clone(), own.inside(env, deeper)),
            Self::Class(instance) => instance.substitute_to_depth(env, depth).class(),
            Self::Tuple(parts) => Self::Tuple(each(parts)),
            Self::Intersection(parts) => Self::Intersection(each(parts)),
            Self::Union(_) => self.map_cases(|case| case.substitute_to_depth(env, depth)),
            Self::Unknown
            | Self::Nothing
            | Self::External(_)
            | Self::Module(_)
            | Self::Super { .. } => self.clone(),
        }
    }

    /// Adds its type variables to `found`, in order of appearance.
    pub fn collect_variables(&self, found: &mut Vec<In<BindingId>>, depth: u32) {
        let mut each = |part: &Self| part.collect_variables(found, depth + 1);
        match self {
            _ if depth > MAX_NESTING => {}
            Self::Variable(id) => found.extend((!found.contains(id)).then_some(*id)),
            Self::Instance(Applied { env, .. }) | Self::Function(_, env) => {
                env.entries().iter().for_each(|(_, ty)| each(ty))
            }
            Self::Class(instance) => each(instance),
            Self::Tuple(parts) | Self::Union(parts) | Self::Intersection(parts) => {
                parts.iter().for_each(each)
            }
            _ => {}
        }
    }
}

impl Env {
    pub fn new(entries: impl IntoIterator<Item = (Slot, Ty)>) -> Self {
        let entries: Rc<[_]> = entries.into_iter().collect();
        Self(Some(entries).filter(|entries| !entries.is_empty()))
    }

    pub fn open() -> Self {
        Self::new([(Slot::Open, Ty::Unknown)])
    }

    pub fn entries(&self) -> &[(Slot, Ty)] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn get(&self, slot: Slot) -> Option<&Ty> {
        self.entries().iter().find(|(each, _)| *each == slot).map(|(_, ty)| ty)
    }

    /// The new entries win.
    pub fn with(&self, more: impl IntoIterator<Item = (Slot, Ty)>) -> Self {
        let mut entries: Vec<_> = more.into_iter().collect();
        let added = entries.len();
        for entry in self.entries() {
            if entries[..added].iter().all(|(slot, _)| *slot != entry.0) {
                entries.push(entry.clone());
            }
        }
        Self::new(entries)
    }

    /// This environment, as seen from inside `outer`.
    pub fn under(&self, outer: &Self) -> Self {
        if outer.0.is_none() { self.clone() } else { self.inside(outer, MAX_NESTING) }
    }

    fn inside(&self, outer: &Self, depth: u32) -> Self {
        let own =
            self.entries().iter().map(|(slot, ty)| (*slot, ty.substitute_to_depth(outer, depth)));
        if self.get(Slot::Open).is_some() { outer.with(own) } else { Self::new(own) }
    }
}
