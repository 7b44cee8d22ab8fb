//! Whether a type has the methods that an interface asks for.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, Flags, ScopeId};

use crate::core::Resolver;
use crate::core::ty::{In, Ty};

pub(super) struct MethodSet<'a> {
    pub by_name: FxHashMap<&'a str, In<BindingId>>,
    /// False if it embeds a type whose methods are not known.
    pub complete: bool,
}

/// How a type satisfies an interface.
pub(super) struct Satisfaction {
    pub exact: bool,
    /// Each method that has a body, with the one that it implements.
    pub methods: Vec<(In<BindingId>, In<BindingId>)>,
}

impl<'a> MethodSet<'a> {
    pub fn sorted(&self) -> Vec<(&'a str, In<BindingId>)> {
        let mut all = Vec::from_iter(self.by_name.iter().map(|(&name, &id)| (name, id)));
        all.sort_unstable_by_key(|(name, _)| *name);
        all
    }
}

pub(super) fn satisfies<'a>(
    cx: &mut Resolver<'a>,
    offered: &MethodSet<'a>,
    interface: In<ScopeId>,
) -> Option<Satisfaction> {
    let own = cx.facts(interface.file).members(interface.id);
    if offered.complete
        && own.iter().any(|&id| !offered.by_name.contains_key(cx.binding_name(interface.with(id))))
    {
        return None;
    }
    let required = method_set(cx, interface);
    let (mut exact, mut methods) = (required.complete, Vec::new());
    for (name, wanted) in required.sorted() {
        match offered.by_name.get(name) {
            Some(&method) if same_signature(cx, method, wanted) => methods.push((method, wanted)),
            // An embedded library type may bring it, but only if libraries have such methods.
            None if !offered.complete && cx.rules.is_library_method(name) => exact = false,
            _ => return None,
        }
    }
    methods.retain(|(method, _)| !cx.get(*method).flags.contains(Flags::SIGNATURE));
    Some(Satisfaction { exact, methods })
}

pub(super) fn method_set<'a>(cx: &mut Resolver<'a>, class: In<ScopeId>) -> MethodSet<'a> {
    let mut set = MethodSet { by_name: FxHashMap::default(), complete: true };
    let mut holders = FxHashMap::default();
    for ancestor in cx.lineage(class).iter().filter(|ancestor| !ancestor.underlying) {
        let Some(holder) = &ancestor.class else {
            set.complete = false;
            continue;
        };
        for id in cx.all_own_members(holder.scope) {
            let name = cx.binding_name(id);
            let (depth, first) = *holders.entry(name).or_insert((ancestor.depth, holder.scope));
            // A field hides a deeper method of its name, and two at one depth are ambiguous.
            if first == holder.scope && cx.declared_scope(id).is_some() {
                set.by_name.entry(name).or_insert(id);
            } else if depth == ancestor.depth && !cx.get(class).flags.contains(Flags::INTERFACE) {
                set.by_name.remove(name);
            }
        }
    }
    set
}

fn same_signature(cx: &mut Resolver, method: In<BindingId>, wanted: In<BindingId>) -> bool {
    if cx.get(wanted).flags.contains(Flags::PRIVATE) && package(cx, method) != package(cx, wanted) {
        return false;
    }
    let (Some(method), Some(wanted)) = (cx.declared_scope(method), cx.declared_scope(wanted))
    else {
        return false;
    };
    let (given, needed) = (declared_types(cx, method), declared_types(cx, wanted));
    all_agree(&given, &needed)
}

pub(super) fn package(cx: &Resolver, id: In<BindingId>) -> Option<String> {
    cx.rules.namespace(cx.lookup.path(id.file), cx.facts(id.file))
}

/// Its parameters' types, and then its result's.
pub(super) fn declared_types(cx: &mut Resolver, function: In<ScopeId>) -> Vec<Ty> {
    let declared: Vec<_> =
        cx.parameters(function).into_iter().map(|id| cx.get(id).declared).collect();
    let all = declared.into_iter().chain([cx.get(function).returns]);
    all.map(|ty| ty.map_or(Ty::Nothing, |ty| cx.named_type(function.with(ty)))).collect()
}

fn all_agree(left: &[Ty], right: &[Ty]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| agree(left, right))
}

/// Whether they can be the same type.
fn agree(left: &Ty, right: &Ty) -> bool {
    match (left, right) {
        (Ty::Nothing, other) | (other, Ty::Nothing) => *other == Ty::Nothing,
        (Ty::Tuple(left), Ty::Tuple(right)) => all_agree(left, right),
        (Ty::Tuple(_), _) | (_, Ty::Tuple(_)) => false,
        (Ty::Unknown | Ty::Variable(_), _) | (_, Ty::Unknown | Ty::Variable(_)) => true,
        (Ty::Union(cases), other) | (other, Ty::Union(cases)) => {
            cases.iter().any(|case| agree(case, other))
        }
        (Ty::Function(..), Ty::Function(..)) => true,
        (Ty::Instance(left), Ty::Instance(right)) => {
            let arguments = left.env.entries().iter().zip(right.env.entries());
            left.scope == right.scope
                && arguments.into_iter().all(|((_, left), (_, right))| agree(left, right))
        }
        _ => left == right,
    }
}

/// Types that are spelt alike [`agree`] with the same others.
pub(super) fn spelling(types: &[Ty]) -> String {
    let spell = |ty: &Ty| match ty {
        Ty::Tuple(parts) => format!("({})", spelling(parts)),
        Ty::Union(cases) => format!("<{}>", spelling(cases)),
        Ty::Unknown | Ty::Variable(_) => "?".to_owned(),
        Ty::Function(..) => "func".to_owned(),
        Ty::Instance(applied) => {
            let arguments = Vec::from_iter(applied.env.entries().iter().map(|(_, ty)| ty.clone()));
            format!("{:?}[{}]", applied.scope, spelling(&arguments))
        }
        other => format!("{other:?}"),
    };
    Vec::from_iter(types.iter().map(spell)).join(",")
}

/// Types that have different outlines cannot [`agree`]. None if they may be of several.
pub(super) fn outline(types: &[Ty]) -> Option<String> {
    let mut text = String::new();
    for ty in types {
        match ty {
            Ty::Unknown | Ty::Variable(_) | Ty::Union(_) => return None,
            Ty::Tuple(parts) => write!(text, "({}),", outline(parts)?),
            Ty::Function(..) => write!(text, "func,"),
            Ty::Instance(applied) => write!(text, "{:?},", applied.scope),
            other => write!(text, "{other:?},"),
        }
        .ok()?;
    }
    Some(text)
}
