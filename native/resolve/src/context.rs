//! The types of parameters that declare none, from where their function stands.

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Context, ExprId, Flags, ScopeId, ScopeKind,
};

use crate::calls::Arguments;
use crate::generics::Inferred;
use crate::names::Meaning;
use crate::ty::{Applied, Env, In, Ty};
use crate::{Mode, Resolver};

impl<'a> Resolver<'a> {
    pub(crate) fn parameter_type(&mut self, id: In<BindingId>) -> Ty {
        let (parameter, settings) = (self.get(id), self.settings);
        let declared = parameter.declared.map(|declared| self.named_type(id.with(declared)));
        if let Some(list) =
            settings.rest_type.as_ref().filter(|_| parameter.flags.contains(Flags::REST))
        {
            return self.builtin(list, declared.into_iter().collect());
        }
        if let Some(declared) = declared {
            return declared;
        }
        let default = |this: &mut Self| {
            parameter.value.map_or(Ty::Unknown, |value| this.value(id.with(value)))
        };
        if parameter.flags.contains(Flags::RECEIVER) {
            return default(self);
        }
        let found = self
            .contextual_type(id)
            .or_else(|| self.inherited_type(id))
            .or_else(|| self.fixture_type(id));
        // A default of null says nothing of what callers pass.
        found.or_else(|| default(self)).or_else(|| Ty::Unknown)
    }

    fn contextual_type(&mut self, id: In<BindingId>) -> Ty {
        let function = id.with(self.get(id).scope);
        let Some(index) = self.parameters(function).iter().position(|each| *each == id) else {
            return Ty::Unknown;
        };
        let expected = self.expected(function);
        let Some(signature) = self.signatures(&expected).into_iter().next() else {
            return Ty::Unknown;
        };
        self.formal_type(&signature, Arguments { file: id.file, list: None }, index)
    }

    /// The `this` that the expected signature declares.
    pub(crate) fn contextual_receiver(&mut self, function: In<ScopeId>) -> Ty {
        let expected = self.expected(function);
        let Some(signature) = self.signatures(&expected).into_iter().next() else {
            return Ty::Unknown;
        };
        self.declared_receiver(signature.scope).unwrap_or_default().substitute(&signature.env)
    }

    pub(crate) fn declared_receiver(&mut self, function: In<ScopeId>) -> Option<Ty> {
        let first = self.get(function.with(*self.get(function).parameters.first()?));
        let declared = first.declared.filter(|_| first.flags.contains(Flags::RECEIVER))?;
        Some(self.named_type(function.with(declared)))
    }

    /// The type that an anonymous function or object must have where it stands.
    pub(crate) fn expected(&mut self, scope: In<ScopeId>) -> Ty {
        let facts = self.facts(scope.file);
        self.deeper(|this| match facts[scope.id].context {
            Some(Context::Declared(ty)) => this.named_type(scope.with(ty)),
            Some(Context::Assigned(target)) => this.value(scope.with(target)),
            Some(Context::Property { object, name }) => {
                let object = this.expected(scope.with(object));
                this.member_type(&object, facts.name(name))
            }
            Some(Context::Returned(function)) => {
                let result = match facts[function].returns {
                    Some(declared) => this.named_type(scope.with(declared)),
                    None => {
                        let function = this.expected(scope.with(function));
                        this.call_without_arguments(&function)
                    }
                };
                this.awaited(&result)
            }
            Some(Context::Argument { call, index, expected }) => {
                let Some((callee, arguments, is_new)) = this.call_parts(scope.with(call)) else {
                    return Ty::Unknown;
                };
                let signatures =
                    if is_new { this.constructors(&callee) } else { this.signatures(&callee) };
                let Some(signature) = this.choose(signatures, arguments) else {
                    return Ty::Unknown;
                };
                let mut inferred = Inferred::new();
                if let Some(expected) = expected {
                    let (result, expected) =
                        (this.returned(signature.scope), this.named_type(scope.with(expected)));
                    this.unify(&result, &expected, &mut inferred, 0);
                }
                let inferred = this.infer(&signature, arguments, Some(index as usize), inferred);
                this.formal_type(&signature, arguments, index as usize)
                    .substitute(&Env::new(inferred))
            }
            None => {
                // A method of an object literal.
                let object = this.class_of_method(scope).filter(|object| {
                    *object != scope && this.get(*object).kind == ScopeKind::Object
                });
                let (Some(object), Some(name)) = (object, this.scope_name(scope)) else {
                    return Ty::Unknown;
                };
                let object = this.expected(object);
                this.member_type(&object, name)
            }
        })
    }

    pub(crate) fn received(&mut self, call: In<ExprId>, index: usize) -> Ty {
        let Some((callee, arguments, _)) = self.call_parts(call) else { return Ty::Unknown };
        let [signature] = &self.signatures(&callee)[..] else { return Ty::Unknown };
        let inferred = self.infer(signature, arguments, None, Inferred::new());
        self.formal_type(signature, arguments, index).substitute(&Env::new(inferred))
    }

    /// An override without annotations keeps those of the method that it overrides.
    fn inherited_type(&mut self, id: In<BindingId>) -> Ty {
        let method = id.with(self.get(id).scope);
        let (Some(class), Some(name)) = (self.class_of_method(method), self.scope_name(method))
        else {
            return Ty::Unknown;
        };
        let overridden = self.member_type(&Ty::inherited_by(class), name);
        let Some(Applied { scope, env }) = self.signatures(&overridden).into_iter().next() else {
            return Ty::Unknown;
        };
        let name_of = |id: In<BindingId>| self.facts(id.file).name(self.get(id).name);
        let twin = self.parameters(scope).into_iter().find(|&each| name_of(each) == name_of(id));
        let declared = twin.and_then(|twin| Some(twin.with(self.get(twin).declared?)));
        declared.map_or(Ty::Unknown, |declared| self.named_type(declared).substitute(&env))
    }

    fn fixture_type(&mut self, id: In<BindingId>) -> Ty {
        let Some(fixture) = self.fixture(id).and_then(|fixture| self.declared_scope(fixture))
        else {
            return Ty::Unknown;
        };
        let result = self.returned(fixture);
        match self.get(fixture).flags.contains(Flags::GENERATOR) {
            true => self
                .settings
                .iterate_methods
                .iter()
                .fold(result, |object, method| self.call_method(&object, method)),
            false => result,
        }
    }

    /// The function whose result a test runner passes to this parameter.
    pub(crate) fn fixture(&mut self, id: In<BindingId>) -> Option<In<BindingId>> {
        let parameter = self.get(id);
        if !parameter.flags.contains(Flags::FIXTURE) {
            return None;
        }
        let (name, function) = (self.facts(id.file).name(parameter.name), id.with(parameter.scope));
        let mut candidates = self
            .class_of_method(function)
            .map_or_else(Vec::new, |class| self.member(&Ty::instance(class), name, Mode::Value));
        for file in [id.file].into_iter().chain(self.rules.fixture_files(id.file, &self.lookup)) {
            candidates.extend(
                self.follow_aliases(
                    self.exports(In { file, id: ScopeId::MODULE }, name),
                    Mode::Value,
                ),
            );
        }
        let is_fixture = |each: &In<BindingId>| {
            let binding = self.get(*each);
            // A fixture may ask for the one that it overrides.
            binding.kind == BindingKind::Declaration
                && binding.flags.contains(Flags::FIXTURE)
                && self.declared_scope(*each) != Some(function)
        };
        candidates.into_iter().find_map(|meaning| match meaning {
            Meaning::Bindings { ids, .. } => ids.into_iter().find(is_fixture),
            Meaning::Value(_) => None,
        })
    }
}
