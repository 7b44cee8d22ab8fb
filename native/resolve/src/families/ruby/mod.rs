//! Ruby: classes are objects that constants name, any file can add to one, and whatever follows a
//! dot is a method.
//!
//! Such code declares no types. So in place of a `Ty`, a [`Value`] lists the objects that an
//! expression evidently gives, and says whether it may give others. An edge is exact only if not.

mod ancestry;
mod constants;
mod edges;
mod guesses;
mod indirect;
mod keys;
mod methods;
pub(super) mod named;
mod suppositions;
mod values;

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, ExprId, Facts, ScopeId, Usage};

use self::ancestry::Chain;
use self::constants::Constant;
pub(crate) use self::keys::provided_keys;
use crate::core::ty::In;
use crate::core::{MAX_DEPTH, Resolver};
use crate::{FileId, Resolution};

/// A value that may be more objects than this is as good as unknown.
const MAX_OBJECTS: usize = 6;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Class {
    /// By its full name, with dots. A library's class has a name, but no parts.
    Named(Rc<str>),
    /// A class without a name, or the top level of a file.
    Anonymous(In<ScopeId>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Instance,
    /// The class or module itself.
    Class,
}

#[derive(Clone, PartialEq)]
struct Object {
    class: Class,
    side: Side,
    /// It is, or is made from, the receiver of the running method, so a subclass may take its place.
    is_receiver: bool,
}

/// By default, nothing is known of it.
#[derive(Clone, Default)]
struct Value {
    objects: Vec<Object>,
    /// It is one of these objects, or null.
    is_closed: bool,
}

/// Takes the place of the core's inference, with answers of its own to remember.
struct Ruby<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    constants: FxHashMap<Rc<str>, Option<Constant>>,
    full_names: FxHashMap<In<ScopeId>, Rc<str>>,
    parts: FxHashMap<Class, Rc<[In<ScopeId>]>>,
    chains: FxHashMap<(Class, Side), Chain>,
    values: FxHashMap<In<ExprId>, Value>,
    suppositions: suppositions::Suppositions<'a>,
    principals: FxHashMap<Rc<str>, Option<In<ScopeId>>>,
    detached: FxHashMap<&'a str, methods::Attached>,
    namesakes: FxHashMap<&'a str, Option<Rc<[In<BindingId>]>>>,
}

pub(super) fn find_edges(cx: &mut Resolver, resolution: &mut Resolution) {
    let references = &cx.facts(cx.origin).references;
    let mut ruby = Ruby::new(cx);
    for reference in references {
        match reference.usage {
            Usage::Import | Usage::View | Usage::OwnView => {
                crate::core::edges::resolve_reference(ruby.resolver, reference, resolution)
            }
            Usage::Implied | Usage::Spelt => ruby.resolve_indirect(reference, resolution),
            _ => ruby.resolve_reference(reference, resolution),
        }
        if resolution.is_too_large() {
            return;
        }
    }
    resolution.relations = ruby.overrides();
}

impl<'r, 'a> Ruby<'r, 'a> {
    fn new(cx: &'r mut Resolver<'a>) -> Self {
        Self {
            resolver: cx,
            constants: FxHashMap::default(),
            full_names: FxHashMap::default(),
            parts: FxHashMap::default(),
            chains: FxHashMap::default(),
            values: FxHashMap::default(),
            suppositions: suppositions::Suppositions::default(),
            principals: FxHashMap::default(),
            detached: FxHashMap::default(),
            namesakes: FxHashMap::default(),
        }
    }

    fn facts(&self, file: FileId) -> &'a Facts {
        self.resolver.facts(file)
    }

    fn get<T>(&self, item: In<T>) -> &'a <Facts as std::ops::Index<T>>::Output
    where
        Facts: std::ops::Index<T>,
    {
        self.resolver.get(item)
    }

    /// Works an answer out once. Until then, and past the limit of depth, it is `meanwhile`.
    fn remembered<K: Clone + Eq + Hash, V: Clone>(
        &mut self,
        table: fn(&mut Self) -> &mut FxHashMap<K, V>,
        key: K,
        meanwhile: impl FnOnce() -> V,
        work: impl FnOnce(&mut Self) -> V,
    ) -> V {
        if let Some(known) = table(self).get(&key) {
            return known.clone();
        }
        if self.resolver.depth >= MAX_DEPTH {
            return meanwhile();
        }
        table(self).insert(key.clone(), meanwhile());
        self.resolver.depth += 1;
        let answer = work(self);
        self.resolver.depth -= 1;
        table(self).insert(key, answer.clone());
        answer
    }
}

impl Value {
    const NULL: Self = Self { objects: Vec::new(), is_closed: true };

    fn of(class: Class, side: Side) -> Self {
        Self::from(Object { class, side, is_receiver: false })
    }

    fn union(cases: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::NULL;
        for case in cases {
            all.is_closed &= case.is_closed;
            for object in case.objects {
                all.objects.extend((!all.objects.contains(&object)).then_some(object));
            }
        }
        if all.objects.len() > MAX_OBJECTS { Self::default() } else { all }
    }

    fn closed_if(self, holds: bool) -> Self {
        Self { is_closed: self.is_closed && holds, ..self }
    }

    /// Classes for instances, or the other way round. An object that is on that side already has
    /// no counterpart that is known.
    fn turned_to(self, side: Side) -> Self {
        let turned = self.objects.into_iter().map(|object| match object.side == side {
            true => Self::default(),
            false => Self::from(Object { side, ..object }),
        });
        Self::union(turned).closed_if(self.is_closed)
    }

    /// The class that it is, if it surely is one.
    fn as_class(&self) -> Option<Class> {
        match &self.objects[..] {
            [Object { class, side: Side::Class, .. }] if self.is_closed => Some(class.clone()),
            _ => None,
        }
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self { objects: vec![object], is_closed: true }
    }
}
