//! Static methods that can be called as if their first argument had them.

use shadowgraph_syntax::facts::{BindingId, ExprId, Facts, Flags, ScopeKind};

use crate::calls::Arguments;
use crate::conversions::Fit;
use crate::generics::Inferred;
use crate::names::Meaning;
use crate::namespaces::full_name;
use crate::ty::{Applied, Env, In, Slot, Ty};
use crate::{FileId, Key, Module, Resolver};

fn extensions(facts: &Facts) -> impl Iterator<Item = (BindingId, &str)> {
    let bound = facts.symbols.iter().filter_map(|symbol| symbol.binding);
    bound
        .filter(|&id| facts[id].flags.contains(Flags::EXTENSION))
        .map(|id| (id, facts.name(facts[id].name)))
}

pub(crate) fn provided_keys(family: &str, facts: &Facts) -> impl Iterator<Item = Key> {
    extensions(facts).map(move |(_, name)| extension_key(family, name))
}

fn extension_key(family: &str, name: &str) -> Key {
    Key::new(&[family, "extension", name])
}

impl<'a> Resolver<'a> {
    /// The extension methods of that name which the file can see and `object` may fit: first those
    /// of the namespaces around it, from the innermost, and then those that it imports.
    pub(crate) fn extension_methods(
        &mut self,
        object: In<ExprId>,
        name: &str,
    ) -> Vec<Vec<Meaning>> {
        let files = self.visible_providers(extension_key(self.lookup.family(), name));
        if files.is_empty() || self.names_types(object) {
            return Vec::new();
        }
        let receiver = self.argument_type(object);
        let mut found: Vec<(usize, Meaning)> = Vec::new();
        for file in files {
            for (id, _) in extensions(self.facts(file)).filter(|(_, each)| *each == name) {
                let id = In { file, id };
                let Some(distance) = self.distance_to(id, object.file) else { continue };
                let env = self.extended(id, &receiver);
                found.extend(
                    env.map(|env| {
                        (distance, Meaning::Bindings { ids: vec![id], env, exact: true })
                    }),
                );
            }
        }
        found.sort_by_key(|(distance, _)| *distance);
        let groups = found.chunk_by(|one, other| one.0 == other.0);
        groups.map(|group| group.iter().map(|(_, meaning)| meaning.clone()).collect()).collect()
    }

    /// None if the file cannot see it.
    fn distance_to(&mut self, method: In<BindingId>, from: FileId) -> Option<usize> {
        let (facts, class) = (self.facts(method.file), self.get(method).scope);
        let home = full_name(facts, facts[class].parent?);
        let own = self.facts(from);
        let mut around = own.scopes().filter(|(_, scope)| scope.kind == ScopeKind::Namespace);
        let prefix = format!("{home}.");
        if home.is_empty() || around.any(|(id, _)| (full_name(own, id) + ".").starts_with(&prefix))
        {
            return Some(usize::MAX - home.len());
        }
        let holder = full_name(facts, class);
        let opens_it = |module: &Module| matches!(module, Module::Namespace(name) if **name == home || **name == holder);
        let is_imported = self.open_imports(from).iter().any(|(_, module)| opens_it(module))
            || self.ambient_modules(from).iter().any(opens_it);
        is_imported.then_some(usize::MAX)
    }

    /// What the method's type parameters are for this receiver, unless that cannot be its first argument.
    fn extended(&mut self, method: In<BindingId>, receiver: &Ty) -> Option<Env> {
        let signature = Applied { scope: self.declared_scope(method)?, env: Env::default() };
        let formal = self.formal_type(&signature, Arguments { file: method.file, list: None }, 0);
        if self.fit(receiver, &formal) == Fit::No {
            return None;
        }
        let mut inferred = Inferred::from([(Slot::Extended, receiver.clone())]);
        self.unify(&formal, receiver, &mut inferred, 0);
        Some(Env::new(inferred))
    }

    /// For one that is called on a receiver: the type of its first parameter, and how that fits.
    pub(crate) fn receiver_fit(&mut self, signature: &Applied) -> Option<(Ty, Fit)> {
        let receiver = signature.env.get(Slot::Extended)?;
        let first = *self.parameters(signature.scope).first()?;
        let formal = self.named_type(first.with(self.get(first).declared?));
        let fit = self.fit(receiver, &formal);
        Some((formal, fit))
    }

    /// Those that the arguments in parentheses are for.
    pub(crate) fn open_parameters(&self, signature: &Applied) -> Vec<In<BindingId>> {
        let is_extended = signature.env.get(Slot::Extended).is_some()
            && self.get(signature.scope).flags.contains(Flags::EXTENSION);
        self.parameters(signature.scope).into_iter().skip(usize::from(is_extended)).collect()
    }
}
