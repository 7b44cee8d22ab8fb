//! Finds the symbols that an expression stands for.

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, Flags, ScopeId, ScopeKind, SymbolIndex, Usage,
};

use crate::names::Meaning;
use crate::resolution::SymbolRef;
use crate::ty::{In, Ty};
use crate::{FileId, Mode, Module, Resolver};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Target {
    pub symbol: SymbolRef,
    pub exact: bool,
    /// It computes a value when read, so what follows it is not a call of it.
    pub is_accessor: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn constructors_run(
        &mut self,
        class: In<ScopeId>,
        call: Option<In<ExprId>>,
    ) -> Vec<Target> {
        let Some(arguments) = call.and_then(|call| self.arguments_of(call)) else {
            let all = self.constructor_symbols(&Ty::instance(class).class()).into_iter();
            return all.map(|symbol| Target { symbol, exact: true, is_accessor: false }).collect();
        };
        let mut chosen = self.constructor_called(&Ty::instance(class), arguments);
        // Any others run whatever the arguments are.
        let others = self.settings.constructors.iter().skip(1);
        chosen.extend(others.map(|name| Meaning::exactly(self.own_members(class, name))));
        self.declared_targets(&chosen, Usage::Call)
    }

    /// Where types are declared, calling a variable says nothing of the function that it holds.
    pub(crate) fn declared_targets(&mut self, meanings: &[Meaning], usage: Usage) -> Vec<Target> {
        let linked = self.settings.linked_declarations.then(|| self.linked(meanings));
        let mut targets = Vec::new();
        for meaning in linked.as_deref().unwrap_or(meanings) {
            let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
            let mut ids = ids.clone();
            ids.retain(|&id| self.get(id).symbol.is_some());
            self.binding_targets(&ids, *exact, usage, &mut targets);
        }
        targets
    }

    pub(crate) fn targets(&mut self, expr: In<ExprId>, usage: Usage) -> Vec<Target> {
        let modes: &[Mode] = match usage {
            Usage::Type | Usage::Literal | Usage::Implements => &[Mode::Type],
            Usage::Import => &[Mode::Value, Mode::Type],
            Usage::Value | Usage::Extends if self.settings.separate_type_names => {
                &[Mode::Value, Mode::Type]
            }
            _ => &[Mode::Value],
        };
        let mut targets = Vec::new();
        match self.get(expr) {
            Expr::Bound(ids) if usage == Usage::Fixture => {
                let fixture = ids.first().and_then(|&id| self.fixture(expr.with(id)));
                self.binding_targets(fixture.as_slice(), true, usage, &mut targets);
            }
            Expr::Super { .. } => {
                let class = self.value(expr);
                let constructors = self.constructor_symbols(&class).into_iter();
                targets.extend(constructors.map(|symbol| Target {
                    symbol,
                    exact: true,
                    is_accessor: false,
                }));
            }
            _ => {
                for &mode in modes {
                    if targets.is_empty() || usage == Usage::Import {
                        self.collect_targets(expr, mode, usage, &mut targets);
                    }
                }
            }
        }
        targets
    }

    fn collect_targets(
        &mut self,
        expr: In<ExprId>,
        mode: Mode,
        usage: Usage,
        targets: &mut Vec<Target>,
    ) {
        for meaning in self.meanings(expr, mode).iter() {
            match meaning {
                Meaning::Bindings { ids, exact, .. } => {
                    self.binding_targets(ids, *exact, usage, targets)
                }
                Meaning::Value(ty) => self.value_targets(ty, true, usage, targets),
            }
        }
    }

    pub(crate) fn binding_targets(
        &mut self,
        ids: &[In<BindingId>],
        exact: bool,
        usage: Usage,
        targets: &mut Vec<Target>,
    ) {
        let is_signature = |id: &In<BindingId>| self.get(*id).flags.contains(Flags::SIGNATURE);
        // Overloads stand for their implementation, or else for the first of them.
        let mut ids = ids.to_vec();
        if ids.iter().all(is_signature) {
            ids.truncate(1)
        } else {
            ids.retain(|id| !is_signature(id))
        }
        // A namespace that is merged with a class or function is not what using that means.
        let is_namespace = |id: &In<BindingId>| {
            self.declared_scope(*id)
                .is_some_and(|scope| self.get(scope).kind == ScopeKind::Namespace)
        };
        if !ids.iter().all(is_namespace) {
            ids.retain(|id| !is_namespace(id));
        }
        for id in ids.into_iter().filter(|id| id.file != FileId::PRELUDE) {
            let binding = self.get(id);
            let is_call = matches!(usage, Usage::Call | Usage::New);
            let is_property = self.get(id.with(binding.scope)).kind == ScopeKind::Object;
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
                            self.get(id.with(value)),
                            Expr::Bound(_) | Expr::Free { .. } | Expr::Member { .. }
                        ) =>
                {
                    self.deeper(|this| {
                        this.collect_targets(id.with(value), Mode::Value, usage, targets)
                    });
                }
                (None, _) if is_call => {
                    // A caller can pass a parameter anything, whatever its default is.
                    let is_default = binding.kind == BindingKind::Parameter
                        && binding.declared.is_none()
                        && !binding.flags.contains(Flags::RECEIVER);
                    let ty = self.type_of_bindings(&[id], Mode::Value);
                    self.value_targets(&ty, exact && !is_default, usage, targets);
                }
                (None, _) => {}
            }
        }
    }

    fn value_targets(&mut self, ty: &Ty, exact: bool, usage: Usage, targets: &mut Vec<Target>) {
        for case in ty.cases() {
            let scope = match case {
                Ty::Module(Module::File(file)) if usage == Usage::Import && targets.is_empty() => {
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
            if let Some(symbol) = scope.and_then(|scope| self.symbol_of(scope)) {
                push_new(targets, Target { symbol, exact, is_accessor: false });
            }
        }
    }

    pub(crate) fn symbol_of(&self, scope: In<ScopeId>) -> Option<SymbolRef> {
        let index = if scope.id == ScopeId::MODULE {
            SymbolIndex::MODULE
        } else {
            self.get(scope).symbol?
        };
        (scope.file != FileId::PRELUDE).then_some(SymbolRef { file: scope.file, index })
    }

    fn constructor_symbols(&mut self, class: &Ty) -> Vec<SymbolRef> {
        let constructors = self.constructors(class);
        let implementations = constructors
            .iter()
            .filter(|each| !self.get(each.scope).flags.contains(Flags::SIGNATURE));
        implementations.filter_map(|each| self.symbol_of(each.scope)).collect()
    }
}

fn push_new(targets: &mut Vec<Target>, target: Target) {
    match targets.iter_mut().find(|each| each.symbol == target.symbol) {
        Some(known) => known.exact |= target.exact,
        None => targets.push(target),
    }
}
