//! From the declaration that a use sees to the definition that a linker would give it.

use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, Flags, ScopeId, ScopeKind, SymbolIndex,
};

use crate::calls::Arguments;
use crate::conversions::Fit;
use crate::inherited::MemberKind;
use crate::names::Meaning;
use crate::namespaces::full_name;
use crate::ty::{Applied, Env, In, Ty};
use crate::{Company, Mode, Module, Resolver};

/// Which builds have a declaration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Build {
    Usual,
    /// Those with some option, which the project may well always set.
    Optional,
    /// Those for another system or compiler.
    Foreign,
}

impl<'a> Resolver<'a> {
    /// The same meanings, with definitions in place of declarations wherever there are any.
    pub(crate) fn linked(&mut self, meanings: &[Meaning]) -> Vec<Meaning> {
        let mut linked = Vec::new();
        for meaning in meanings {
            let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
            let mut all: Vec<_> = ids.iter().flat_map(|&id| self.definitions(id)).collect();
            for rival in ids.iter().flat_map(|&id| self.rival(id)).collect::<Vec<_>>() {
                all.extend(self.definitions(rival).into_iter().map(|(id, _)| (id, false)));
            }
            for (id, is_sole) in all {
                let (ids, env) = (vec![id], Env::default());
                linked.push(Meaning::Bindings { ids, env, exact: *exact && is_sole });
            }
        }
        linked
    }

    /// What is a macro in one build can be a function in another.
    fn rival(&mut self, declared: In<BindingId>) -> Option<In<BindingId>> {
        let (own, name) = (self.get(declared), self.binding_name(declared));
        if own.scope != ScopeId::MODULE || own.symbol.is_none() {
            return None;
        }
        let files = self.in_sight(self.files_declaring("", name));
        self.bindings_in(&files, "", name).into_iter().find(|&id| {
            let other = self.get(id).flags;
            (own.flags ^ other).contains(Flags::MACRO)
                && (own.flags | other).contains(Flags::FALLBACK)
        })
    }

    /// Each with whether it is the one that the usual build takes.
    pub(crate) fn definitions(&mut self, declared: In<BindingId>) -> Vec<(In<BindingId>, bool)> {
        let binding = self.get(declared);
        if binding.symbol.is_none() {
            return self.enum_of(declared).map(|id| (id, true)).into_iter().collect();
        }
        let mut all = match self.member_kind(declared) {
            MemberKind::Type => Vec::new(),
            _ => self.namesakes(declared),
        };
        all.retain(|&id| !self.get(id).flags.contains(Flags::SIGNATURE));
        self.keep_same_signature(declared, &mut all);
        let included = self.included(self.origin);
        all.retain(|&id| {
            let is_internal = self.get(id).flags.intersects(Flags::PRIVATE | Flags::MACRO);
            (!is_internal || id.file == declared.file || included.contains(&id.file))
                && self.company(id.file) != Company::Never
        });
        let is_usual = |this: &mut Self, id| this.build_of(id) == Build::Usual;
        let mut near = all.clone();
        self.prefer(&mut near, |this, id| this.included(id.file).contains(&declared.file));
        self.prefer(&mut near, |_, id| included.contains(&id.file));
        if near.iter().any(|&id| is_usual(self, id)) {
            all = near;
        }
        if all.is_empty() {
            all.push(declared);
        }
        let best = all.iter().map(|&id| self.build_of(id)).min().unwrap_or(Build::Usual);
        let mut taken = all.clone();
        taken.retain(|&id| self.build_of(id) == best);
        // A macro that is undefined first replaces another file's. Otherwise the two must be alike.
        if binding.flags.contains(Flags::MACRO) && taken.iter().any(|id| id.file != taken[0].file) {
            self.prefer(&mut taken, |this, id| this.get(id).flags.contains(Flags::OVERRIDE));
            let files: Vec<_> = taken.iter().map(|id| id.file).collect();
            self.prefer(&mut taken, |this, id| {
                files.iter().all(|file| this.included(id.file).contains(file))
            });
        }
        // It stands in for something that the usual build takes from a library.
        let is_shim = best > Build::Usual
            && binding.scope == ScopeId::MODULE
            && (self.build_of(declared) == Build::Foreign && declared.file != self.origin
                || self.rules.is_library_method(self.binding_name(declared)));
        all.into_iter().map(|id| (id, taken == [id] && !is_shim)).collect()
    }

    fn build_of(&self, id: In<BindingId>) -> Build {
        let flags = self.get(id).flags;
        match self.company(id.file) {
            Company::Usual if !flags.contains(Flags::FALLBACK) => Build::Usual,
            Company::Usual if flags.contains(Flags::OPTIONAL) => Build::Optional,
            _ => Build::Foreign,
        }
    }

    /// There, the twin that the usual build takes is no likelier than the others.
    pub(crate) fn is_in_unusual_build(&self, user: SymbolIndex) -> bool {
        let facts = self.facts(self.origin);
        let binding = facts[user].binding.filter(|_| self.settings.linked_declarations);
        binding.is_some_and(|id| facts[id].flags.contains(Flags::FALLBACK))
    }

    /// Using one of an enum's values is using the enum.
    fn enum_of(&self, value: In<BindingId>) -> Option<In<BindingId>> {
        let binding = self.get(value);
        let Expr::Scope(scope) = self.get(value.with(binding.declared?)) else { return None };
        let symbol = self.get(value.with(*scope)).symbol;
        let symbol = symbol.filter(|_| binding.flags.contains(Flags::CONSTANT))?;
        self.get(value.with(symbol)).binding.map(|id| value.with(id))
    }

    /// Whatever any file declares under the same full name.
    fn namesakes(&mut self, declared: In<BindingId>) -> Vec<In<BindingId>> {
        let (facts, name) = (self.facts(declared.file), self.binding_name(declared));
        let home = declared.with(self.get(declared).scope);
        let path = full_name(facts, home.id);
        let (holder, mut found) = match self.get(home).kind {
            ScopeKind::Module | ScopeKind::Namespace => {
                let found = self.bindings_in(&self.files_declaring(&path, name), &path, name);
                (Ty::Module(Module::Namespace(path.as_str().into())), found)
            }
            _ => {
                let inside = facts.members_named(home.id, name).iter();
                (Ty::instance(home), inside.map(|&id| home.with(id)).collect())
            }
        };
        let owner = path.rsplit('.').next().unwrap_or_default();
        for id in self.detached_in(&self.files_detaching(owner, name), owner, name) {
            let written = self.declared_scope(id).and_then(|scope| self.get(scope).owner);
            let is_its = match (written.map(|owner| self.named_type(id.with(owner))), &holder) {
                (Some(Ty::Instance(class)), _) => class.scope == home,
                (Some(module @ Ty::Module(_)), _) => module == holder,
                // Its file may name the owner through a directive that this one does not see.
                _ => true,
            };
            let is_with_it = self.included(id.file).contains(&declared.file)
                || self.included(self.origin).contains(&id.file);
            found.extend((is_its && is_with_it).then_some(id));
        }
        let is_macro = |id: In<BindingId>| self.get(id).flags.contains(Flags::MACRO);
        found.retain(|&id| {
            self.get(id).kind != BindingKind::Alias
                && is_macro(id) == is_macro(declared)
                && self.member_kind(id) == self.member_kind(declared)
        });
        found
    }

    /// Types can be spelt in several ways, so failing the same spelling, the same types will do.
    fn keep_same_signature(&mut self, declared: In<BindingId>, all: &mut Vec<In<BindingId>>) {
        let is_spelt_alike = |this: &Self, id| this.shape(id) == this.shape(declared);
        if all.iter().any(|&id| is_spelt_alike(self, id)) {
            return all.retain(|&id| is_spelt_alike(self, id));
        }
        // Those that match another of the declarations here are overloads.
        let facts = self.facts(declared.file);
        let siblings = facts.members_named(self.get(declared).scope, self.binding_name(declared));
        all.retain(|&id| {
            let mut others = siblings.iter().map(|&it| declared.with(it)).filter(|&it| it != id);
            others.all(|other| self.shape(other) != self.shape(id))
        });
        let lists_none =
            self.declared_scope(declared).is_some_and(|it| self.parameters(it).is_empty());
        let is_global = self.get(declared).scope == ScopeId::MODULE;
        // Macros and typedefs can disguise a type, so a function without overloads needs only as many.
        let count = |this: &Self, id| this.declared_scope(id).map(|it| this.parameters(it).len());
        let is_alone = is_global
            && siblings.iter().all(|&it| {
                let sibling = declared.with(it);
                self.shape(sibling) == self.shape(declared) || all.contains(&sibling)
            });
        if let [only] = all[..]
            && is_alone
            && count(self, only) == count(self, declared)
        {
            return;
        }
        // Before C89, a declaration listed no parameters, and a definition only their names.
        all.retain(|&id| {
            let parameters =
                self.declared_scope(id).map_or_else(Vec::new, |it| self.parameters(it));
            let is_old =
                parameters.first().is_some_and(|&first| self.binding_name(first).is_empty());
            is_global && (lists_none || is_old) || self.types_fit(declared, id) > Fit::No
        });
        self.prefer(all, |this, id| this.types_fit(declared, id) == Fit::Same);
    }

    /// What tells overloads apart.
    pub(crate) fn shape(&self, id: In<BindingId>) -> Option<(u64, bool)> {
        let scope = self.get(self.declared_scope(id)?);
        Some((scope.shape, scope.flags.contains(Flags::CONSTANT)))
    }

    pub(crate) fn types_fit(&mut self, one: In<BindingId>, other: In<BindingId>) -> Fit {
        let signature =
            |id| self.declared_scope(id).map(|scope| Applied { scope, env: Env::default() });
        let is_constant = |id| self.shape(id).map(|(_, is_constant)| is_constant);
        match signature(one).zip(signature(other)) {
            Some((left, right)) if is_constant(one) == is_constant(other) => {
                self.parameters_fit(&left, &right)
            }
            _ => Fit::No,
        }
    }

    /// Whether the later one is the earlier one's definition, or its twin in another build.
    pub(crate) fn declare_the_same(
        &mut self,
        earlier: In<BindingId>,
        later: In<BindingId>,
    ) -> bool {
        let is_signature = |id: In<BindingId>| self.get(id).flags.contains(Flags::SIGNATURE);
        let is_pair =
            is_signature(earlier) && !is_signature(later) && self.class_of(later).is_none();
        self.member_kind(earlier) == self.member_kind(later)
            && (self.shape(earlier) == self.shape(later)
                || is_pair && self.definitions(earlier).iter().any(|(id, _)| *id == later))
    }

    pub(crate) fn class_of(&self, id: In<BindingId>) -> Option<In<ScopeId>> {
        Some(id.with(self.get(id).scope)).filter(|&home| self.get(home).kind == ScopeKind::Class)
    }

    /// A function that nothing in sight declares: one in the namespace of an argument's type, or
    /// else likely the workspace's only one of that name.
    pub(crate) fn undeclared_callee(
        &mut self,
        callee: In<ExprId>,
        arguments: Arguments<'a>,
    ) -> Vec<Meaning> {
        let Expr::Free { name, .. } = self.get(callee) else { return Vec::new() };
        let name = self.facts(callee.file).name(*name);
        for &argument in arguments.list.unwrap_or_default() {
            let Ty::Instance(class) = self.value(callee.with(argument)) else { continue };
            let facts = self.facts(class.scope.file);
            let mut around = std::iter::successors(Some(class.scope.id), |&id| facts[id].parent);
            let Some(home) = around.find(|&id| facts[id].kind == ScopeKind::Namespace) else {
                continue;
            };
            match self.included_in_namespace(&full_name(facts, home), name, Mode::Callee) {
                found if found.is_empty() => {}
                found => return found,
            }
        }
        let mut all = self.bindings_in(&self.files_declaring("", name), "", name);
        all.retain(|&id| {
            let is_linkable = !self.get(id).flags.intersects(Flags::PRIVATE | Flags::SIGNATURE);
            is_linkable && self.member_kind(id) == MemberKind::Method
        });
        let is_sole = all.len() == 1 && !self.rules.is_library_method(name);
        is_sole.then(|| Meaning::exactly(all).doubted()).into_iter().collect()
    }
}
