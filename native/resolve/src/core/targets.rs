//! Finds the symbols that an expression stands for.

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, DEFAULT_EXPORT, Expr, ExprId, Flags, Reference, ScopeId, ScopeKind,
    Usage,
};

use super::names::Meaning;
use super::ty::{In, Ty};
use super::{Mode, Resolver};
use crate::{FileId, Module, SymbolRef, families};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub symbol: SymbolRef,
    pub exact: bool,
    /// It computes a value when read, so what follows it is not a call of it.
    pub is_accessor: bool,
}

impl Target {
    /// Whether it holds or gives something, rather than being a function or a class.
    pub fn is_value(&self, cx: &Resolver) -> bool {
        let kind = cx.facts(self.symbol.file)[self.symbol.index].kind;
        self.is_accessor || !kind.is_callable() && !kind.is_type()
    }
}

/// With the meanings that the whole call chose, where that has a say.
pub(super) fn of_reference(
    cx: &mut Resolver,
    reference: &Reference,
) -> (Vec<Target>, Option<Vec<Meaning>>) {
    let chosen = families::chosen_meanings(cx, reference);
    let targets = match &chosen {
        Some(meanings) => declared_targets(cx, meanings, reference.usage),
        None => targets(cx, In { file: cx.origin, id: reference.expr }, reference.usage),
    };
    (targets, chosen)
}

pub(super) fn constructors_run(
    cx: &mut Resolver,
    class: In<ScopeId>,
    call: Option<In<ExprId>>,
) -> Vec<Target> {
    let Some((_, arguments, _)) = call.and_then(|call| cx.written_call(call)) else {
        let all = constructor_symbols(cx, &Ty::instance(class).class()).into_iter();
        return all.map(|symbol| Target { symbol, exact: true, is_accessor: false }).collect();
    };
    let mut chosen = families::constructor_called(cx, class, arguments);
    // Any others run whatever the arguments are.
    let others = cx.settings.constructors.iter().skip(1);
    chosen.extend(others.map(|name| Meaning::exactly(cx.own_members(class, name))));
    declared_targets(cx, &chosen, Usage::Call)
}

/// Where types are declared, calling a variable says nothing of the function that it holds.
pub(crate) fn declared_targets(
    cx: &mut Resolver,
    meanings: &[Meaning],
    usage: Usage,
) -> Vec<Target> {
    let linked = families::definitions(cx, meanings);
    let mut targets = Vec::new();
    for meaning in linked.as_deref().unwrap_or(meanings) {
        let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
        // A method that an annotation writes is no symbol, so its class stands for it.
        for id in ids.iter().filter(|&&id| cx.get(id).flags == Flags::DERIVED) {
            if let Some(symbol) = cx.symbol_of(id.with(cx.get(*id).scope)) {
                push_new(&mut targets, Target { symbol, exact: *exact, is_accessor: true });
            }
        }
        let mut ids = ids.clone();
        ids.retain(|&id| cx.get(id).symbol.is_some());
        binding_targets(cx, &ids, *exact, usage, &mut targets);
    }
    targets
}

pub(crate) fn targets(cx: &mut Resolver, expr: In<ExprId>, usage: Usage) -> Vec<Target> {
    let modes: &[Mode] = match usage {
        Usage::Type | Usage::Literal | Usage::Implements => &[Mode::Type],
        Usage::Import => &[Mode::Value, Mode::Type],
        Usage::Value | Usage::Extends if cx.settings.separate_type_names => {
            &[Mode::Value, Mode::Type]
        }
        _ => &[Mode::Value],
    };
    let mut targets = Vec::new();
    match cx.get(expr) {
        Expr::Super { .. } => {
            let class = cx.value(expr);
            let constructors = constructor_symbols(cx, &class).into_iter();
            targets.extend(constructors.map(|symbol| Target {
                symbol,
                exact: true,
                is_accessor: false,
            }));
        }
        _ => {
            for &mode in modes {
                if targets.is_empty() || usage == Usage::Import {
                    collect_targets(cx, expr, mode, usage, &mut targets);
                }
            }
        }
    }
    if targets.is_empty() && usage == Usage::Import {
        targets.extend(file_of_default_export(cx, expr));
    }
    targets
}

/// `export default { … }` declares no symbol, so the top level of its file stands for it.
fn file_of_default_export(cx: &mut Resolver, import: In<ExprId>) -> Option<Target> {
    let facts = cx.facts(import.file);
    let Expr::Import(id) = facts[import.id] else { return None };
    facts[id].item.filter(|&item| facts.name(item) == DEFAULT_EXPORT)?;
    let Module::File(file) = cx.module(import.file, facts.name(facts[id].specifier)) else {
        return None;
    };
    Some(Target { symbol: SymbolRef::top_level(file), exact: true, is_accessor: false })
}

fn collect_targets(
    cx: &mut Resolver,
    expr: In<ExprId>,
    mode: Mode,
    usage: Usage,
    targets: &mut Vec<Target>,
) {
    let meanings = cx.meanings(expr, mode);
    meaning_targets(cx, &meanings, usage, targets);
}

pub(super) fn meaning_targets(
    cx: &mut Resolver,
    meanings: &[Meaning],
    usage: Usage,
    targets: &mut Vec<Target>,
) {
    for meaning in meanings {
        match meaning {
            Meaning::Bindings { ids, exact, .. } => {
                binding_targets(cx, ids, *exact, usage, targets)
            }
            Meaning::Value(ty) => value_targets(cx, ty, true, usage, targets),
        }
    }
}

pub(super) fn binding_targets(
    cx: &mut Resolver,
    ids: &[In<BindingId>],
    exact: bool,
    usage: Usage,
    targets: &mut Vec<Target>,
) {
    let is_signature = |id: &In<BindingId>| cx.get(*id).flags.contains(Flags::SIGNATURE);
    // Overloads stand for their implementation, or else for the first of them.
    let mut ids = ids.to_vec();
    if ids.iter().all(is_signature) {
        ids.truncate(1)
    } else {
        ids.retain(|id| !is_signature(id))
    }
    // A namespace that is merged with a class or function is not what using that means.
    let is_namespace = |id: &In<BindingId>| {
        cx.declared_scope(*id).is_some_and(|scope| cx.get(scope).kind == ScopeKind::Namespace)
    };
    if !ids.iter().all(is_namespace) {
        ids.retain(|id| !is_namespace(id));
    }
    for id in ids.into_iter().filter(|id| id.file != FileId::PRELUDE) {
        let binding = cx.get(id);
        let is_call = matches!(usage, Usage::Call | Usage::New);
        let is_property = cx.get(id.with(binding.scope)).kind == ScopeKind::Object;
        match (binding.symbol, binding.value) {
            (Some(index), _) => {
                let is_accessor = binding.flags.intersects(Flags::GETTER | Flags::SETTER);
                push_new(
                    targets,
                    Target { symbol: SymbolRef { file: id.file, index }, exact, is_accessor },
                );
            }
            // `{ f }` passes on whatever `f` is.
            (None, Some(value))
                if is_property
                    && matches!(
                        cx.get(id.with(value)),
                        Expr::Bound(_) | Expr::Free { .. } | Expr::Member { .. }
                    ) =>
            {
                cx.deeper(|cx| collect_targets(cx, id.with(value), Mode::Value, usage, targets));
            }
            (None, _) if is_call => {
                // A caller can pass a parameter anything, whatever its default is.
                let is_default = binding.kind == BindingKind::Parameter
                    && binding.declared.is_none()
                    && !binding.flags.contains(Flags::RECEIVER);
                let ty = cx.type_of_bindings(&[id], Mode::Value);
                value_targets(cx, &ty, exact && !is_default, usage, targets);
            }
            (None, _) => {}
        }
    }
}

fn value_targets(cx: &mut Resolver, ty: &Ty, exact: bool, usage: Usage, targets: &mut Vec<Target>) {
    for case in ty.cases() {
        let scope = match case {
            Ty::Module(Module::File(file)) if usage == Usage::Import && targets.is_empty() => {
                Some(In { file: *file, id: ScopeId::MODULE })
            }
            Ty::Module(Module::File(file))
                if matches!(usage, Usage::Call | Usage::Value)
                    && cx.rules.is_component(cx.lookup.path(*file)) =>
            {
                Some(In { file: *file, id: ScopeId::MODULE })
            }
            Ty::Function(overloads, _) => overloads.last().copied(),
            Ty::Class(instance) => match **instance {
                Ty::Instance(ref class) => Some(class.scope),
                Ty::Receiver(class) => Some(class),
                _ => None,
            },
            _ => None,
        };
        if let Some(symbol) = scope.and_then(|scope| cx.symbol_of(scope)) {
            push_new(targets, Target { symbol, exact, is_accessor: false });
        }
    }
}

fn constructor_symbols(cx: &mut Resolver, class: &Ty) -> Vec<SymbolRef> {
    let constructors = cx.constructors(class);
    let implementations =
        constructors.iter().filter(|each| !cx.get(each.scope).flags.contains(Flags::SIGNATURE));
    implementations.filter_map(|each| cx.symbol_of(each.scope)).collect()
}

fn push_new(targets: &mut Vec<Target>, target: Target) {
    match targets.iter_mut().find(|each| each.symbol == target.symbol) {
        Some(known) => known.exact |= target.exact,
        None => targets.push(target),
    }
}
