//! Which router an expression stands for. Every file must arrive at the same id for one router,
//! from no more than the interface of the file that declares it.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{
    BindingId, BindingKind, DEFAULT_EXPORT, Expr, ExprId, Flags, ScopeId, SymbolIndex,
};
use shadowgraph_syntax::wiring::{Router, SpotId};

use super::Reader;
use super::wires::RouterId;
use crate::core::Mode;
use crate::core::names::Meaning;
use crate::core::ty::{In, Ty};
use crate::{FileId, Key, Module};

/// How many variables are followed to the one that they repeat.
const MAX_STEPS: u32 = 6;

impl<'a> Reader<'_, 'a> {
    pub(super) fn routers(&mut self, router: &'a Router) -> Vec<RouterId> {
        match router {
            Router::Lineage(class) => {
                let classes = self.lineage(*class).into_iter();
                classes.map(|class| self.symbol_id(class.file, class.index)).collect()
            }
            _ => Vec::from_iter(self.router(router)),
        }
    }

    pub(super) fn router(&mut self, router: &Router) -> Option<RouterId> {
        let origin = self.cx.origin;
        match router {
            Router::Value(spot) if self.wiring.spot(*spot).is_router => {
                Some(self.id(origin, "made", spot.0, ""))
            }
            Router::Value(spot) | Router::Lineage(spot) => self.named_by(self.expr(*spot), 0),
            Router::Base(class) => {
                let base = *self.lineage(*class).get(1)?;
                Some(self.symbol_id(base.file, base.index))
            }
            Router::Result(function) => {
                let function = self.function_in(*function)?;
                Some(self.id_in(function, "result"))
            }
            Router::Parameter(function, index) => {
                let function = self.function_in(*function)?;
                self.parameter_id(function, *index as usize)
            }
            Router::Argument(call, index) => {
                let function = self.function_called(self.expr(*call))?;
                let extends = self.cx.get(function).flags.contains(Flags::EXTENSION);
                let position = match index {
                    Some(index) => *index as usize + usize::from(extends),
                    None => extends.then_some(0)?,
                };
                self.parameter_id(function, position)
            }
            Router::ThisFile => Some(self.symbol_id(origin, SymbolIndex::MODULE)),
            Router::Module(specifier) => {
                match self.cx.rules.locate(origin, specifier, &self.cx.lookup) {
                    Module::File(file) => Some(self.symbol_id(file, SymbolIndex::MODULE)),
                    _ => None,
                }
            }
            Router::File(path) => {
                Some(self.symbol_id(self.cx.lookup.file_at(path)?, SymbolIndex::MODULE))
            }
            Router::Named(name) => Some(RouterId(Key::new(&["named", name]).0)),
        }
    }

    fn named_by(&mut self, expr: In<ExprId>, steps: u32) -> Option<RouterId> {
        match self.cx.get(expr) {
            _ if steps > MAX_STEPS || self.cx.family == Family::Ruby => None,
            Expr::Call { .. } => {
                let function = function_of(&self.callee(expr)?)?;
                (function.file != FileId::PRELUDE).then(|| self.id_in(function, "result"))
            }
            // A controller that holds its routes.
            Expr::New { class, .. } => self.named_by(expr.with(*class), steps + 1),
            Expr::Await(inner) => self.named_by(expr.with(*inner), steps + 1),
            Expr::Scope(scope) => {
                Some(self.symbol_id(expr.file, self.cx.get(expr.with(*scope)).symbol?))
            }
            _ => {
                let mut meanings = self.cx.meanings(expr, Mode::Value);
                if meanings.iter().all(|it| it.ids().is_empty())
                    && self.cx.settings.separate_type_names
                {
                    let types = self.cx.meanings(expr, Mode::Type);
                    meanings = if types.is_empty() { meanings } else { types };
                }
                let is_named = |it: &Meaning| {
                    !it.ids().is_empty() || matches!(it, Meaning::Value(Ty::Function(..)))
                };
                if !meanings.iter().any(is_named)
                    && let Some(file) = self.file_imported_by(expr)
                {
                    return Some(self.symbol_id(file, SymbolIndex::MODULE));
                }
                match meanings.iter().find(|it| !it.ids().is_empty()).or(meanings.first())? {
                    Meaning::Bindings { ids, .. } => self.held_by(ids, steps),
                    Meaning::Value(Ty::Module(Module::File(file))) => {
                        Some(self.symbol_id(*file, SymbolIndex::MODULE))
                    }
                    Meaning::Value(Ty::External(Some(dotted))) => {
                        Some(RouterId(Key::new(&["library", dotted]).0))
                    }
                    Meaning::Value(Ty::Function(scopes, _)) => {
                        Some(self.id_in(*scopes.last()?, "function"))
                    }
                    Meaning::Value(_) => None,
                }
            }
        }
    }

    /// A router that is exported as it is made has no name, so its file stands for it.
    fn file_imported_by(&mut self, expr: In<ExprId>) -> Option<FileId> {
        let facts = self.cx.facts(expr.file);
        let value = match &facts[expr.id] {
            Expr::Bound(ids) => facts[*ids.first()?].value?,
            _ => expr.id,
        };
        let Expr::Import(import) = facts[value] else { return None };
        let is_whole = facts[import].item.is_none_or(|item| facts.name(item) == DEFAULT_EXPORT);
        match self.cx.module(expr.file, facts.name(facts[import].specifier)) {
            Module::File(file) if is_whole => Some(file),
            _ => None,
        }
    }

    /// A variable that is given several values is taken to hold one router.
    fn held_by(&mut self, ids: &[In<BindingId>], steps: u32) -> Option<RouterId> {
        let all: Vec<RouterId> = ids.iter().filter_map(|&id| self.binding_id(id, steps)).collect();
        self.wires.aliases.extend(all.windows(2).map(|pair| (pair[0], pair[1])));
        all.first().copied()
    }

    fn binding_id(&mut self, id: In<BindingId>, steps: u32) -> Option<RouterId> {
        let binding = self.cx.get(id);
        let (scope, name) = (id.with(binding.scope), self.cx.binding_name(id));
        let repeated = binding.value.map(|value| id.with(value)).filter(|&value| {
            use Expr::{Bound, Free, Import, Member};
            matches!(self.cx.get(value), Bound(_) | Free { .. } | Import(_) | Member { .. })
        });
        match (binding.kind, binding.symbol) {
            _ if id.file == FileId::PRELUDE => None,
            (BindingKind::Parameter, _) => {
                let position = self.cx.parameters(scope).iter().position(|each| *each == id)?;
                self.parameter_id(scope, position)
            }
            _ if let Some(found) = repeated.and_then(|it| self.named_by(it, steps + 1)) => {
                Some(found)
            }

            (_, Some(symbol)) => Some(self.symbol_id(id.file, symbol)),
            _ if self.cx.is_field(id) || scope.id == ScopeId::MODULE => {
                Some(self.id_in(scope, name))
            }
            _ => Some(self.id(id.file, "local", id.id.0, "")),
        }
    }

    /// The function that is written there, or that the expression names.
    fn function_in(&mut self, spot: SpotId) -> Option<In<ScopeId>> {
        let expr = self.expr(spot);
        if let Expr::Scope(scope) = self.cx.get(expr) {
            return Some(expr.with(*scope));
        }
        let value = self.cx.value(expr);
        function_of(&value)
    }

    fn function_called(&mut self, call: In<ExprId>) -> Option<In<ScopeId>> {
        let callee = self.callee(call)?;
        let constructor = || self.cx.constructors(&callee).pop().map(|it| it.scope);
        let function = function_of(&callee).or_else(constructor)?;
        (function.file != FileId::PRELUDE).then_some(function)
    }

    fn callee(&mut self, call: In<ExprId>) -> Option<Ty> {
        let is_call = matches!(self.cx.get(call), Expr::Call { .. } | Expr::New { .. });
        let parts = (is_call && self.cx.family != Family::Ruby).then(|| self.cx.call_parts(call));
        Some(parts??.0)
    }

    fn parameter_id(&self, function: In<ScopeId>, position: usize) -> Option<RouterId> {
        let exists = position < self.cx.parameters(function).len();
        exists.then(|| self.id_in(function, &position.to_string()))
    }

    /// Of something that belongs to a function, a class or an object.
    fn id_in(&self, scope: In<ScopeId>, part: &str) -> RouterId {
        let is_own = scope.file == self.cx.origin;
        match self.cx.symbol_of(scope) {
            Some(symbol) => self.id(scope.file, "symbol", symbol.index.0, part),
            // The number of a scope is no part of its file's interface.
            None => self.id(scope.file, "scope", if is_own { scope.id.0 } else { 0 }, part),
        }
    }

    fn symbol_id(&self, file: FileId, index: SymbolIndex) -> RouterId {
        self.id(file, "symbol", index.0, "")
    }

    fn id(&self, file: FileId, table: &str, row: u32, part: &str) -> RouterId {
        RouterId(Key::new(&[self.cx.lookup.path(file), table, &row.to_string(), part]).0)
    }
}

fn function_of(ty: &Ty) -> Option<In<ScopeId>> {
    ty.cases().iter().find_map(|case| match case {
        Ty::Function(scopes, _) => scopes.last().copied(),
        Ty::Intersection(parts) => parts.iter().find_map(function_of),
        _ => None,
    })
}
