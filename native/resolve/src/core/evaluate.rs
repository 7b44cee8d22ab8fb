//! The type of a value, and the type that a type expression names.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{
    Binding, BindingId, BindingKind, Expr, ExprId, Flags, ScopeId, ScopeKind,
};

use super::names::Meaning;
use super::ty::{Applied, Env, In, Slot, Ty};
use super::{Mode, Resolver, context, handed, narrowing, suppositions};
use crate::{FileId, Module, families};

impl<'a> Resolver<'a> {
    pub(crate) fn value(&mut self, expr: In<ExprId>) -> Ty {
        self.evaluate(expr, Mode::Value)
    }

    pub(crate) fn named_type(&mut self, expr: In<ExprId>) -> Ty {
        self.evaluate(expr, Mode::Type)
    }

    pub(crate) fn evaluate(&mut self, expr: In<ExprId>, mode: Mode) -> Ty {
        if let Some(known) = self.evaluated.get(&(expr, mode)) {
            return known.clone();
        }
        if let Some(proven) = suppositions::settled_type(self, expr, mode) {
            return proven;
        }
        self.evaluated.insert((expr, mode), Ty::Unknown);
        let ty = self.deeper(|this| {
            let found = this.compute(expr, mode);
            handed::or_supposed(this, expr, found)
        });
        self.evaluated.insert((expr, mode), ty.clone());
        ty
    }

    pub(crate) fn evaluate_all(&mut self, file: FileId, ids: &[ExprId], mode: Mode) -> Vec<Ty> {
        ids.iter().map(|&id| self.evaluate(In { file, id }, mode)).collect()
    }

    fn compute(&mut self, expr: In<ExprId>, mode: Mode) -> Ty {
        let facts = self.facts(expr.file);
        match (&facts[expr.id], mode) {
            (written, _) if let Some(ty) = families::type_of(self, expr, written, mode) => ty,
            (Expr::Unknown, _) => Ty::Unknown,
            (Expr::Key(_), _) => Ty::External(None),
            (Expr::Nothing, _) => Ty::Nothing,
            (
                Expr::Bound(_)
                | Expr::Free { .. }
                | Expr::Member { .. }
                | Expr::Method(_)
                | Expr::Import(_),
                _,
            ) => {
                let meanings = self.meanings(expr, mode);
                self.type_of_meanings(&meanings, mode)
            }
            (Expr::Union(cases), _) => Ty::union(self.evaluate_all(expr.file, cases, mode)),
            (Expr::Intersection(parts), _) => {
                Ty::Intersection(self.evaluate_all(expr.file, parts, mode).into())
            }
            (Expr::Tuple(parts), _) => Ty::Tuple(self.evaluate_all(expr.file, parts, mode).into()),
            (Expr::Builtin { name, arguments }, _) => {
                let arguments = self.evaluate_all(expr.file, arguments, mode);
                self.builtin(facts.name(*name), arguments)
            }
            (Expr::Keyword { value, .. }, _) => self.evaluate(expr.with(*value), mode),
            (Expr::Cast(ty), _) => self.named_type(expr.with(*ty)),
            (Expr::TypeOf(value), _) => self.value(expr.with(*value)),
            (Expr::ClassOf(inner), _) => self.evaluate(expr.with(*inner), mode).class(),
            (Expr::Scope(scope), _) => self.scope_type(expr.with(*scope), mode),
            (Expr::This(scope), _) => self.this(expr.with(*scope), mode),
            (Expr::Index { object, arguments }, Mode::Type) => {
                self.generic_type(expr.with(*object), arguments)
            }
            (Expr::Index { object, arguments }, _) => self.subscript(expr.with(*object), arguments),
            (_, Mode::Type) => self.value(expr).instances(),
            (Expr::Call { .. } | Expr::New { .. }, _) => self.call(expr),
            (Expr::Super { scope, after }, _) => self.superclass(expr.with(*scope), *after),
            (Expr::Received { call, index }, _) => {
                context::received(self, expr.with(*call), *index as usize)
            }
            (Expr::Await(promise), _) => {
                let promise = self.value(expr.with(*promise));
                self.awaited(&promise)
            }
            (Expr::Unpack { value, index }, _) => {
                let whole = self.value(expr.with(*value));
                whole.map_cases(|case| self.unpack(case, *index as usize))
            }
            (Expr::Narrowed { value, to }, _) => narrowing::narrowed(self, expr.with(*value), *to),
            (Expr::Excluded { value, from }, _) => {
                narrowing::excluded(self, expr.with(*value), *from)
            }
            (Expr::Guarded { value, call }, _) => {
                narrowing::guarded(self, expr.with(*value), *call)
            }
            (Expr::Having { value, member, text, holds }, _) => narrowing::having(
                self,
                expr.with(*value),
                facts.name(*member),
                text.map(|text| facts.name(text)),
                *holds,
            ),
        }
    }

    pub(crate) fn type_of_meanings(&mut self, meanings: &[Meaning], mode: Mode) -> Ty {
        Ty::union(meanings.iter().map(|meaning| match meaning {
            Meaning::Value(ty) => ty.clone(),
            Meaning::Bindings { exact: false, .. }
                if mode == Mode::Type && self.family == Family::C =>
            {
                Ty::Unknown
            }
            Meaning::Bindings { ids, env, .. } => self.type_of_bindings(ids, mode).substitute(env),
        }))
    }

    pub(crate) fn type_of_bindings(&mut self, ids: &[In<BindingId>], mode: Mode) -> Ty {
        let mut functions = Vec::new();
        let mut declared = Vec::new();
        let mut variables = Vec::new();
        for &id in ids {
            let binding = self.get(id);
            let scope = self.declared_scope(id);
            match scope.map(|scope| (scope, self.get(scope).kind)) {
                _ if binding.flags.contains(Flags::SETTER)
                    || families::is_later_part(self, id, ids) => {}
                Some((scope, ScopeKind::Function)) if binding.flags.contains(Flags::GETTER) => {
                    declared.push(self.returned(scope))
                }
                Some((scope, ScopeKind::Function)) if mode == Mode::Value => functions.push(scope),
                // A generic type without arguments has its defaults.
                Some((scope, _))
                    if mode == Mode::Type && !self.get(scope).type_parameters.is_empty() =>
                {
                    declared.push(self.instantiate(scope, Vec::new()))
                }
                Some((scope, _)) => declared.push(self.scope_type(scope, mode)),
                None => variables.push(self.type_of_variable(id, mode)),
            }
        }
        if !functions.is_empty() {
            declared.push(Ty::Function(functions.into(), Env::open()));
        }
        // Declarations of one name in one module merge, where a language allows several.
        if declared.len() > 1 && self.settings.separate_type_names {
            declared = vec![Ty::Intersection(declared.into())];
        }
        Ty::union(declared.into_iter().chain(variables))
    }

    /// The function, class or type that a declaration binds.
    pub(crate) fn declared_scope(&self, id: In<BindingId>) -> Option<In<ScopeId>> {
        let binding = self.get(id);
        match self.get(id.with(binding.value?)) {
            Expr::Scope(scope)
                if matches!(
                    binding.kind,
                    BindingKind::Declaration | BindingKind::Detached { .. }
                ) =>
            {
                Some(id.with(*scope))
            }
            _ => None,
        }
    }

    fn type_of_variable(&mut self, id: In<BindingId>, mode: Mode) -> Ty {
        let &Binding { kind, declared, value, .. } = self.get(id);
        match (kind, mode) {
            (BindingKind::TypeParameter, Mode::Type) => return Ty::Variable(id),
            (BindingKind::TypeParameter, _) => return Ty::Variable(id).class(),
            (BindingKind::Parameter, Mode::Type) => {
                return context::parameter_type(self, id).instances();
            }
            (BindingKind::Parameter, _) => return context::parameter_type(self, id),
            (_, Mode::Type) => {
                return value.map_or(Ty::Unknown, |value| self.named_type(id.with(value)));
            }
            _ => {}
        }
        let Some(declared) = declared.map(|declared| self.named_type(id.with(declared))) else {
            return self.assigned_type(id);
        };
        match &declared {
            _ if let Some(ty) = families::variable_type(self, id, &declared) => ty,
            Ty::Union(_) if !self.is_field(id) => {
                let assigned = self.assigned_type(id);
                narrowing::keep_cases(self, declared, |this, case| {
                    assigned.cases().iter().any(|each| narrowing::is_a(this, each, case))
                })
            }
            _ => declared,
        }
    }

    pub(crate) fn assigned_type(&mut self, id: In<BindingId>) -> Ty {
        self.get(id).value.map_or(Ty::Unknown, |value| self.value(id.with(value)))
    }

    pub(crate) fn is_field(&self, id: In<BindingId>) -> bool {
        matches!(self.get(id.with(self.get(id).scope)).kind, ScopeKind::Class | ScopeKind::Object)
    }

    pub(crate) fn scope_type(&mut self, scope: In<ScopeId>, mode: Mode) -> Ty {
        match (self.get(scope).kind, mode) {
            (ScopeKind::Function, _) => Ty::Function([scope].into(), Env::open()),
            (ScopeKind::Module, _) => Ty::Module(Module::File(scope.file)),
            (ScopeKind::Alias, _) => {
                let aliased = self
                    .get(scope)
                    .returns
                    .map_or(Ty::Unknown, |ty| self.named_type(scope.with(ty)));
                if mode == Mode::Value { aliased.class() } else { aliased }
            }
            (ScopeKind::Class, Mode::Value) => families::class_as_value(self, scope),
            (ScopeKind::Object, _) => Ty::Instance(Applied { scope, env: Env::open() }),
            _ => Ty::instance(scope),
        }
    }

    fn this(&mut self, scope: In<ScopeId>, mode: Mode) -> Ty {
        let method = self.get(scope);
        if let Some(declared) =
            (mode == Mode::Value).then(|| context::declared_receiver(self, scope)).flatten()
        {
            return declared;
        }
        if method.context.is_some()
            && method.owner.is_none()
            && self.class_of_method(scope).is_none()
        {
            return context::contextual_receiver(self, scope);
        }
        if let Some(owner) = method.owner {
            let owner = self.value(scope.with(owner));
            return if method.flags.contains(Flags::STATIC) {
                owner
            } else {
                self.constructed(&owner)
            };
        }
        match self.class_of_method(scope) {
            Some(class) if let Some(ty) = families::receiver_type(self, class) => ty,
            Some(class)
                if mode == Mode::Value
                    && method.flags.intersects(Flags::STATIC | Flags::CLASS_RECEIVER) =>
            {
                Ty::Receiver(class).class()
            }
            Some(class) => Ty::Receiver(class),
            None if method.symbol.is_some() => Ty::instance(scope),
            None => Ty::Unknown,
        }
    }

    /// The class or object that `scope` is, or is a method of.
    pub(crate) fn class_of_method(&self, scope: In<ScopeId>) -> Option<In<ScopeId>> {
        let has_members = |scope: &In<ScopeId>| {
            matches!(self.get(*scope).kind, ScopeKind::Class | ScopeKind::Object)
        };
        Some(scope)
            .filter(has_members)
            .or_else(|| self.get(scope).parent.map(|parent| scope.with(parent)).filter(has_members))
    }

    fn superclass(&mut self, scope: In<ScopeId>, after: Option<ExprId>) -> Ty {
        let own = self.class_of_method(scope);
        let Some(Ty::Instance(named)) = after.map(|after| self.named_type(scope.with(after)))
        else {
            return own.map_or(Ty::Unknown, Ty::inherited_by);
        };
        let class = own.filter(|&own| self.upcast(&Ty::instance(own), named.scope).is_some());
        Ty::Super { class: class.unwrap_or(named.scope), after: named.scope }
    }

    pub(crate) fn builtin(&mut self, name: &str, arguments: Vec<Ty>) -> Ty {
        let declared = self.top_level(FileId::PRELUDE, name);
        match declared.iter().find_map(|&id| self.declared_scope(id)) {
            Some(scope) => self.instantiate(scope, arguments),
            None => Ty::External(None),
        }
    }

    /// The type argument, if `ty` is an instance of that type of the prelude.
    pub(crate) fn argument_of(&self, ty: &Ty, wrapper: Option<&str>) -> Option<Ty> {
        let Ty::Instance(Applied { scope, env }) = ty else { return None };
        let first = self.get(*scope).type_parameters.first()?;
        let argument = || env.get(Slot::Variable(scope.with(*first))).cloned().unwrap_or_default();
        self.is_builtin(*scope, wrapper).then(argument)
    }

    pub(crate) fn is_builtin(&self, scope: In<ScopeId>, name: Option<&str>) -> bool {
        scope.file == FileId::PRELUDE && self.scope_name(scope).is_some_and(|own| Some(own) == name)
    }

    pub(crate) fn scope_name(&self, scope: In<ScopeId>) -> Option<&'a str> {
        let facts = self.facts(scope.file);
        Some(facts.name(facts[facts[scope.id].symbol?].name))
    }

    pub(crate) fn awaited(&self, promise: &Ty) -> Ty {
        promise.map_cases(|case| {
            self.argument_of(case, self.settings.promise_type.as_deref())
                .unwrap_or_else(|| case.clone())
        })
    }

    fn subscript(&mut self, object: In<ExprId>, arguments: &'a [ExprId]) -> Ty {
        let key = self.key(object.file, arguments);
        self.value(object).map_cases(|case| match case {
            Ty::Class(_) => self.generic_type(object, arguments).class().or_else(|| case.clone()),
            Ty::Function(overloads, env) => {
                let types = self.evaluate_all(object.file, arguments, Mode::Type);
                let given = overloads.iter().flat_map(|&scope| self.bind_parameters(scope, &types));
                Ty::Function(overloads.clone(), env.with(given.collect::<Vec<_>>()))
            }
            _ => self.element_at(case, key),
        })
    }

    pub(crate) fn key(&self, file: FileId, arguments: &[ExprId]) -> Option<&'a str> {
        let facts = self.facts(file);
        match arguments {
            &[only] => {
                if let Expr::Key(key) = facts[only] {
                    Some(facts.name(key))
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    pub(crate) fn element_at(&mut self, collection: &Ty, key: Option<&'a str>) -> Ty {
        if let (Ty::Tuple(parts), Some(Ok(index))) = (collection, key.map(str::parse::<usize>)) {
            return parts.get(index).or(parts.first()).cloned().unwrap_or_default();
        }
        let settings = self.settings;
        let by_key =
            |this: &mut Self| key.map_or(Ty::Unknown, |key| this.member_type(collection, key));
        let by_method = |this: &mut Self| {
            settings
                .index_method
                .as_ref()
                .map_or(Ty::Unknown, |method| this.call_method(collection, method))
        };
        // Where keys are not members, they still are those of a typed dictionary.
        let ways: [&dyn Fn(&mut Self) -> Ty; 2] = if self.family.has_overloads() {
            [&by_method, &|_| Ty::Unknown]
        } else if settings.separate_type_names {
            [&by_key, &by_method]
        } else {
            [&by_method, &by_key]
        };
        match ways[0](self) {
            first @ (Ty::Unknown | Ty::External(_)) => ways[1](self).or_else(|| first),
            known => known,
        }
    }

    fn unpack(&mut self, whole: &Ty, index: usize) -> Ty {
        let methods = &self.settings.iterate_methods;
        match whole {
            Ty::Tuple(parts) => parts.get(index).cloned().unwrap_or_default(),
            _ if let Some(field) = families::field_at(self, whole, index) => field,
            // The second value of a lookup or an assertion is only whether it worked.
            _ if methods.is_empty() && index > 0 => Ty::External(None),
            _ => methods
                .iter()
                .fold(whole.clone(), |object, method| self.call_method(&object, method)),
        }
    }

    pub(crate) fn root_type(&mut self) -> Option<Ty> {
        let settings = self.settings;
        Some(self.builtin(settings.root_type.as_ref()?, Vec::new()))
    }
}
