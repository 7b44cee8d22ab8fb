//! Which symbols a framework will run, given how a file points at them.

use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, ScopeId, ScopeKind, SymbolIndex, Usage};
use shadowgraph_syntax::wiring::{Pointer, SpotId};
use shadowgraph_syntax::{Family, SymbolKind};

use super::Reader;
use crate::core::ty::{In, Ty};
use crate::core::{Mode, namespaces, targets};
use crate::{FileId, SymbolRef, families};

/// How many wrappers, or aliases, are looked into.
const MAX_DEPTH: u32 = 4;

impl<'a> Reader<'_, 'a> {
    pub(super) fn code(&mut self, pointer: &'a Pointer) -> Vec<SymbolRef> {
        match pointer {
            Pointer::Value(spot) => self.code_at(*spot),
            Pointer::Callee(spot) => match self.cx.get(self.expr(*spot)) {
                Expr::Call { callee, .. } => self.symbols_named(self.expr(*spot).with(*callee)),
                _ => Vec::new(),
            },
            Pointer::Around(spot) => vec![self.symbol(self.wiring.spot(*spot).within)],
            Pointer::Member(class, member) => self.method(*class, member),
            Pointer::Named { class, member } if class.is_empty() => {
                let functions = namespaces::namespace_bindings(self.cx, "", member).into_iter();
                let symbol = |id: In<BindingId>| {
                    Some(SymbolRef { file: id.file, index: self.cx.get(id).symbol? })
                };
                functions.filter_map(symbol).collect()
            }
            Pointer::Named { class, member } => families::named_method(self.cx, class, member)
                .unwrap_or_else(|| {
                    let class = self.class_named(class);
                    class.map_or_else(Vec::new, |class| self.method_of(class, member))
                }),
            Pointer::GivenTo(spot, function) => self.given_to(self.expr(*spot), function, 0),
            Pointer::File(path) => {
                let file = self.cx.lookup.file_at(path);
                Vec::from_iter(file.map(|file| SymbolRef { file, index: SymbolIndex::MODULE }))
            }
        }
    }

    pub(super) fn code_at(&mut self, spot: SpotId) -> Vec<SymbolRef> {
        self.named_or_wrapped(self.expr(spot), 0)
    }

    pub(super) fn method(&mut self, class: SpotId, name: &'a str) -> Vec<SymbolRef> {
        self.class_at(class).map_or_else(Vec::new, |class| self.method_of(class, name))
    }

    pub(super) fn member_name(&mut self, pointer: &'a Pointer) -> Option<String> {
        match pointer {
            Pointer::Member(_, member) | Pointer::Named { member, .. } => Some(member.clone()),
            _ => self.code(pointer).first().map(|&symbol| self.name_of(symbol)),
        }
    }

    /// The class of a handler, with its bases.
    pub(super) fn classes_of(&mut self, handler: &'a Pointer) -> Vec<SymbolRef> {
        let class = match handler {
            Pointer::Named { class, .. }
                if let Some(all) = families::named_lineage(self.cx, class) =>
            {
                return all;
            }
            Pointer::Named { class, .. } => self.class_named(class),
            Pointer::Value(spot) | Pointer::Member(spot, _) => self.class_at(*spot),
            Pointer::Around(spot) => {
                let method = In { file: self.cx.origin, id: self.wiring.spot(*spot).within };
                self.cx.get(method).scope.and_then(|it| self.cx.class_of_method(method.with(it)))
            }
            Pointer::Callee(_) | Pointer::GivenTo(..) | Pointer::File(_) => None,
        };
        self.symbols_of_lineage(class)
    }

    pub(super) fn lineage(&mut self, class: SpotId) -> Vec<SymbolRef> {
        let class = self.class_at(class);
        self.symbols_of_lineage(class)
    }

    /// Whether the class, or a base of it, extends a library's class of one of these names.
    pub(super) fn inherits_from(&mut self, class: SpotId, names: &[String]) -> bool {
        let class = self.class_at(class);
        self.scopes_of_lineage(class).into_iter().any(|class| {
            self.cx.bases(class).iter().any(|(base, _)| {
                let Ty::External(Some(dotted)) = base else { return false };
                names.iter().any(|name| dotted.rsplit('.').next() == Some(name))
            })
        })
    }

    /// `wrap(handler)` and `Class.as_view()` stand for the code that they are given.
    fn named_or_wrapped(&mut self, expr: In<ExprId>, depth: u32) -> Vec<SymbolRef> {
        let (callee, arguments) = match self.cx.get(expr) {
            _ if depth > MAX_DEPTH || self.cx.family == Family::Ruby => return Vec::new(),
            Expr::Call { callee, arguments } => (expr.with(*callee), arguments),
            Expr::New { class, .. } => return self.symbols_named(expr.with(*class)),
            _ => return self.with_held_classes(expr, depth),
        };
        for &argument in arguments.iter().rev() {
            let mut inner = self.named_or_wrapped(expr.with(argument), depth + 1);
            inner.retain(|&symbol| self.is_runnable(symbol));
            if !inner.is_empty()
                && !matches!(self.cx.get(expr.with(argument)), Expr::Keyword { .. })
            {
                return inner;
            }
        }
        let receiver = match self.cx.get(callee) {
            Expr::Member { object, .. } => self.named_or_wrapped(expr.with(*object), depth + 1),
            _ => Vec::new(),
        };
        let is_runnable = !receiver.is_empty() && receiver.iter().all(|&it| self.is_runnable(it));
        let own = if self.cx.family.has_overloads() {
            Vec::new()
        } else {
            self.named_or_wrapped(callee, depth + 1)
        };
        if is_runnable && (own.is_empty() || self.cx.family == Family::Python) {
            receiver
        } else {
            own
        }
    }

    /// A variable may hold a view that is made of a class, which then comes first.
    fn with_held_classes(&mut self, expr: In<ExprId>, depth: u32) -> Vec<SymbolRef> {
        let named = self.symbols_named(expr);
        let mut found = Vec::new();
        for symbol in &named {
            let facts = self.cx.facts(symbol.file);
            let value = facts[symbol.index].binding.and_then(|id| facts[id].value);
            if let Some(id) = value.filter(|&id| matches!(facts[id], Expr::Call { .. })) {
                found.extend(self.named_or_wrapped(In { file: symbol.file, id }, depth + 1));
            }
        }
        found.retain(|it| self.cx.facts(it.file)[it.index].kind == SymbolKind::Class);
        [found, named].concat()
    }

    fn symbols_named(&mut self, expr: In<ExprId>) -> Vec<SymbolRef> {
        let meanings = match self.cx.get(expr) {
            Expr::Member { .. } | Expr::Free { .. } if self.cx.family.has_overloads() => {
                self.cx.meanings(expr, Mode::Callee).to_vec()
            }
            _ => Vec::new(),
        };
        let mut found = targets::declared_targets(self.cx, &meanings, Usage::Value);
        if found.is_empty() {
            found = targets::targets(self.cx, expr, Usage::Value);
        }
        if found.is_empty() {
            found = targets::targets(self.cx, expr, Usage::Type);
        }
        found.into_iter().map(|target| target.symbol).collect()
    }

    fn is_runnable(&self, symbol: SymbolRef) -> bool {
        let kind = self.cx.facts(symbol.file)[symbol.index].kind;
        kind.is_callable() || kind == SymbolKind::Class
    }

    fn given_to(&mut self, expr: In<ExprId>, function: &str, depth: u32) -> Vec<SymbolRef> {
        let facts = self.cx.facts(expr.file);
        let inner: Vec<In<ExprId>> = match &facts[expr.id] {
            _ if depth > MAX_DEPTH => Vec::new(),
            Expr::Call { callee, arguments } => {
                let name = match &facts[*callee] {
                    Expr::Free { name, .. } | Expr::Member { name, .. } => Some(*name),
                    Expr::Bound(ids) => ids.first().map(|&id| facts[id].name),
                    _ => None,
                };
                let given =
                    arguments.first().filter(|_| name.is_some_and(|it| facts.name(it) == function));
                return given.map_or_else(Vec::new, |&it| self.named_or_wrapped(expr.with(it), 0));
            }
            Expr::Index { arguments, .. } => arguments.iter().map(|&id| expr.with(id)).collect(),
            Expr::Bound(_) | Expr::Member { .. } => {
                let meanings = self.cx.meanings(expr, Mode::Value);
                let ids = meanings.iter().flat_map(|meaning| meaning.ids());
                ids.filter_map(|&id| Some(id.with(self.cx.get(id).value?))).collect()
            }
            _ => Vec::new(),
        };
        inner.into_iter().flat_map(|each| self.given_to(each, function, depth + 1)).collect()
    }

    /// The class that the expression names, makes or wraps.
    fn class_at(&mut self, spot: SpotId) -> Option<In<ScopeId>> {
        let symbol = *self.code_at(spot).first()?;
        let scope = In { file: symbol.file, id: self.cx.facts(symbol.file)[symbol.index].scope? };
        self.cx.class_of_method(scope).filter(|it| self.cx.get(*it).kind == ScopeKind::Class)
    }

    fn class_named(&mut self, name: &str) -> Option<In<ScopeId>> {
        let (namespace, simple) = name.rsplit_once('.').unwrap_or(("", name));
        let declared = namespaces::namespace_bindings(self.cx, namespace, simple);
        declared.into_iter().find_map(|id| self.cx.declared_scope(id))
    }

    fn method_of(&mut self, class: In<ScopeId>, name: &'a str) -> Vec<SymbolRef> {
        let mode = if self.cx.family.resolves_whole_calls() { Mode::Callee } else { Mode::Value };
        let meanings = self.cx.member(&Ty::instance(class), name, mode);
        let found = targets::declared_targets(self.cx, &meanings, Usage::Value);
        found.into_iter().map(|target| target.symbol).collect()
    }

    fn symbols_of_lineage(&mut self, class: Option<In<ScopeId>>) -> Vec<SymbolRef> {
        let scopes = self.scopes_of_lineage(class).into_iter();
        scopes.filter_map(|scope| self.cx.symbol_of(scope)).collect()
    }

    fn scopes_of_lineage(&mut self, class: Option<In<ScopeId>>) -> Vec<In<ScopeId>> {
        let Some(class) = class.filter(|_| self.cx.family != Family::Ruby) else {
            return Vec::new();
        };
        let lineage = self.cx.lineage(class);
        let scopes = lineage.iter().filter_map(|ancestor| Some(ancestor.class.as_ref()?.scope));
        scopes.filter(|scope| scope.file != FileId::PRELUDE).collect()
    }
}
