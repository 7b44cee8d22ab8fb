//! What one call means, where the arguments have a say in that.

use shadowgraph_syntax::Overloading;
use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags, Usage};

use crate::calls::Arguments;
use crate::conversions::Fit;
use crate::inherited::MemberKind;
use crate::names::{Meaning, Meanings};
use crate::ty::{Applied, Env, In, Ty};
use crate::{FileId, Mode, Resolver};

struct Candidate {
    id: In<BindingId>,
    signature: Applied,
    exact: bool,
}

impl<'a> Resolver<'a> {
    /// The overload that a call or a `new` runs, or several that are each only likely.
    pub(crate) fn called(&mut self, call: In<ExprId>) -> Meanings {
        if let Some(known) = self.callees.get(&call) {
            return known.clone();
        }
        self.callees.insert(call, Meanings::default());
        let found: Meanings = self.deeper(|this| this.find_called(call)).into();
        self.callees.insert(call, found.clone());
        found
    }

    /// What a reference means, given the call or the type with arguments that it heads.
    pub(crate) fn meant(
        &mut self,
        name: In<ExprId>,
        whole: Option<In<ExprId>>,
        usage: Usage,
    ) -> Vec<Meaning> {
        let applied = whole.map(|whole| match self.get(whole) {
            Expr::New { class, .. } => self.get(whole.with(*class)),
            other => other,
        });
        let arity =
            if let Some(Expr::Index { arguments, .. }) = applied { arguments.len() } else { 0 };
        match (usage, whole) {
            (Usage::Call, Some(call)) => self.called(call).to_vec(),
            (Usage::Import, _) => {
                [Mode::Value, Mode::Callee].map(|mode| self.meanings(name, mode)).concat()
            }
            (Usage::Value | Usage::Call, _) => {
                let is_overloaded = |this: &Self, each: &Meaning| {
                    matches!(each, Meaning::Bindings { ids, .. }
                        if ids.len() > 1 && this.member_kind(ids[0]) == MemberKind::Method)
                };
                let found = self.meanings_of_arity(name, arity, Mode::Value).into_iter();
                found
                    .map(|each| if is_overloaded(self, &each) { each.doubted() } else { each })
                    .collect()
            }
            _ => self.meanings_of_arity(name, arity, Mode::Type),
        }
    }

    pub(crate) fn arguments_of(&self, call: In<ExprId>) -> Option<Arguments<'a>> {
        match self.get(call) {
            Expr::Call { arguments, .. } | Expr::New { arguments, .. } => {
                Some(Arguments { file: call.file, list: Some(arguments) })
            }
            _ => None,
        }
    }

    fn find_called(&mut self, call: In<ExprId>) -> Vec<Meaning> {
        let (callee, list, is_new) = match self.get(call) {
            Expr::Call { callee, arguments } => (call.with(*callee), arguments, false),
            Expr::New { class, arguments } => (call.with(*class), arguments, true),
            _ => return Vec::new(),
        };
        let arguments = Arguments { file: call.file, list: Some(list) };
        let (named, types): (_, &[ExprId]) = match self.get(callee) {
            _ if is_new => {
                let class = self.named_type(callee);
                return self.constructor_called(&class, arguments);
            }
            Expr::This(_) | Expr::Super { .. } => {
                let class = self.value(callee);
                return self.constructor_called(&class, arguments);
            }
            Expr::Index { object, arguments } => (callee.with(*object), arguments),
            _ => (callee, &[]),
        };
        let meanings = match self.get(named) {
            // Each side of a choice has overloads of its own.
            Expr::Member { object, name }
                if let Ty::Union(cases) = self.value(named.with(*object)) =>
            {
                let name = self.facts(call.file).name(*name);
                let each = cases.iter().flat_map(|case| {
                    let meanings = self.member(case, name, Mode::Callee);
                    self.choose_among(&meanings, types, arguments)
                });
                return each.collect();
            }
            _ => self.meanings(named, Mode::Callee),
        };
        let meanings = match *meanings {
            [Meaning::Value(Ty::External(_))]
                if self.settings.linked_declarations
                    && let found @ [_, ..] = &self.undeclared_callee(named, arguments)[..] =>
            {
                found.into()
            }
            _ => meanings,
        };
        let chosen = self.choose_among(&meanings, types, arguments);
        if chosen.iter().all(|each| matches!(each, Meaning::Value(_))) {
            let is_open = !chosen.is_empty();
            if let Some(found) = self.extension_called(named, types, arguments, is_open) {
                return found;
            }
            if let Some(sole) = self.sole_by_count(&meanings, arguments).filter(|_| !is_open) {
                return vec![sole];
            }
        }
        chosen
    }

    /// `is_open` if a library's type, which comes first, might have such a method itself.
    fn extension_called(
        &mut self,
        callee: In<ExprId>,
        types: &[ExprId],
        arguments: Arguments<'a>,
        is_open: bool,
    ) -> Option<Vec<Meaning>> {
        let (Expr::Member { object, name }, Overloading::Nearest) =
            (self.get(callee), self.settings.overloading)
        else {
            return None;
        };
        let (object, name) = (callee.with(*object), self.facts(callee.file).name(*name));
        let groups = self.extension_methods(object, name);
        let mut chosen = groups.iter().map(|group| self.choose_among(group, types, arguments));
        let chosen = chosen.find(|chosen| !chosen.is_empty())?;
        let receiver = self.value(object);
        // One that only some builds have supplies what the library has in the others.
        let is_stand_in = |each: &Meaning| {
            matches!(each, Meaning::Bindings { ids, .. }
                if ids.iter().any(|&id| self.get(id).flags.contains(Flags::FALLBACK)))
        };
        let is_doubtful = match receiver {
            Ty::Unknown => true,
            _ => is_open && (self.rules.is_library_method(name) || chosen.iter().any(is_stand_in)),
        };
        Some(
            chosen
                .into_iter()
                .map(|each| if is_doubtful { each.doubted() } else { each })
                .collect(),
        )
    }

    /// `class` is an instance of the class, or what `super` means.
    pub(crate) fn constructor_called(
        &mut self,
        class: &Ty,
        arguments: Arguments<'a>,
    ) -> Vec<Meaning> {
        let Some(name) = self.settings.constructors.first() else { return Vec::new() };
        let mut meanings = self.member(class, name, Mode::Callee);
        meanings.retain(|each| matches!(each, Meaning::Bindings { .. }));
        match self.choose_among(&meanings, &[], arguments) {
            chosen if chosen.is_empty() => Vec::from_iter(self.sole_by_count(&meanings, arguments)),
            chosen => chosen,
        }
    }

    /// The code compiles, so an overload that seems not to fit was misjudged if there is no other.
    fn sole_by_count(&mut self, meanings: &[Meaning], arguments: Arguments<'a>) -> Option<Meaning> {
        let mut candidates = self.candidates(meanings, &[], arguments.file);
        // A macro can supply several arguments or parameters, and `f()` need not list any.
        if candidates.len() > 1 || !self.settings.linked_declarations {
            candidates.retain(|each| self.accepts_count(each.signature.scope, arguments));
        }
        let [only] = &candidates[..] else { return None };
        Some(only.meaning(true))
    }

    fn choose_among(
        &mut self,
        meanings: &[Meaning],
        types: &[ExprId],
        arguments: Arguments<'a>,
    ) -> Vec<Meaning> {
        let candidates = self.candidates(meanings, types, arguments.file);
        let signatures: Vec<Applied> =
            candidates.iter().map(|each| each.signature.clone()).collect();
        let choice = self.best_overloads(&signatures, arguments);
        let Some(&first) = choice.best.first() else {
            let is_overload = |each: &&Meaning| match each {
                Meaning::Bindings { ids, .. } => {
                    ids.iter().any(|&id| self.member_kind(id) == MemberKind::Method)
                }
                Meaning::Value(_) => false,
            };
            return meanings.iter().filter(|each| !is_overload(each)).take(1).cloned().collect();
        };
        // A base from a library may have a better one.
        let has_rival = !choice.is_certain
            && matches!(meanings.last(), Some(Meaning::Value(_)))
            && !self.get(candidates[first].id).flags.contains(Flags::PRIVATE)
            && self.rules.is_library_method(self.binding_name(candidates[first].id));
        let is_sole = choice.best.len() == 1 && !has_rival;
        choice.best.iter().map(|&index| candidates[index].meaning(is_sole)).collect()
    }

    fn candidates(
        &mut self,
        meanings: &[Meaning],
        types: &[ExprId],
        from: FileId,
    ) -> Vec<Candidate> {
        let types = self.evaluate_all(from, types, Mode::Type);
        let mut found = Vec::new();
        for meaning in meanings {
            let Meaning::Bindings { ids, env, exact } = meaning else { continue };
            for &id in ids {
                let Some(scope) = self.declared_scope(id) else { continue };
                let takes_types = types.is_empty()
                    || self.get(scope).type_parameters.len() == types.len()
                    || self.settings.linked_declarations
                        && !self.get(scope).type_parameters.is_empty();
                if self.member_kind(id) == MemberKind::Method && takes_types {
                    let env = Env::open().under(env).with(self.bind_parameters(scope, &types));
                    found.push(Candidate { id, signature: Applied { scope, env }, exact: *exact });
                }
            }
        }
        let is_hidden = |each: &Candidate| {
            let is_partial =
                self.get(each.id.with(self.get(each.id).scope)).flags.contains(Flags::PARTIAL);
            each.id.file != from && self.get(each.id).flags.contains(Flags::PRIVATE) && !is_partial
        };
        if !self.settings.linked_declarations && !found.iter().all(is_hidden) {
            found.retain(|each| !is_hidden(each));
        }
        found
    }

    /// The type of what a call calls: just the overloads that it may mean.
    pub(crate) fn callee_type(&mut self, call: In<ExprId>, callee: In<ExprId>) -> Ty {
        if matches!(self.get(call), Expr::New { .. }) {
            return self.named_type(callee).class();
        }
        let called = self.called(call);
        match self.type_of_meanings(&called, Mode::Value) {
            // What was subscripted is no function, but holds them.
            Ty::Instance(_) if matches!(self.get(callee), Expr::Index { .. }) => self.value(callee),
            ty => ty,
        }
    }

    /// The result of a call that may mean several overloads is only known if they agree on it.
    pub(crate) fn overloaded_call(&mut self, call: In<ExprId>) -> Ty {
        let Some((callee, arguments, is_new)) = self.call_parts(call) else { return Ty::Unknown };
        match &callee {
            Ty::External(_) if is_new => return callee,
            _ if is_new => return callee.map_cases(|case| self.invoke(case, arguments, true)),
            _ => {}
        }
        let called = self.called(call);
        if let [Meaning::Bindings { ids, .. }] = &*called
            && ids.iter().all(|&id| self.is_accessor_field(id))
        {
            return callee;
        }
        // A library's object has the root type's methods, whatever else it has.
        if let (Ty::External(_), Expr::Call { callee: member, .. }) = (&callee, self.get(call))
            && let Expr::Member { name, .. } = self.get(call.with(*member))
            && let Some(root) = self.root_type()
            && let name = self.facts(call.file).name(*name)
            && let result @ Ty::Instance(_) = self.call_method(&root, name)
            && result != root
        {
            return result;
        }
        let is_doubtful = |each: &Meaning| matches!(each, Meaning::Bindings { exact: false, .. });
        match callee.map_cases(|case| self.invoke(case, arguments, false)) {
            Ty::Union(_) if called.len() > 1 && called.iter().any(is_doubtful) => Ty::Unknown,
            result => result,
        }
    }

    /// The methods of a name that is used without a call. Overridden ones are left out.
    pub(crate) fn named_methods(&mut self, name: In<ExprId>) -> Vec<Meaning> {
        let meanings = self.meanings(name, Mode::Callee);
        let mut distinct: Vec<Candidate> = Vec::new();
        for each in self.candidates(&meanings, &[], name.file) {
            let is_overridden = distinct
                .iter()
                .any(|nearer| self.parameters_fit(&nearer.signature, &each.signature) == Fit::Same);
            distinct.extend((!is_overridden).then_some(each));
        }
        distinct.iter().map(|each| each.meaning(distinct.len() == 1)).collect()
    }

    /// The method of `base` that `method` overrides.
    pub(crate) fn overridden(&mut self, method: In<BindingId>, base: &Ty) -> Vec<Meaning> {
        let (name, flags) = (self.binding_name(method), self.get(method).flags);
        let Some(scope) = self.declared_scope(method).filter(|_| !flags.contains(Flags::STATIC))
        else {
            return Vec::new();
        };
        // Where overriding must be declared, any other method only hides that of a class.
        if self.settings.overloading == Overloading::Nearest
            && !flags.contains(Flags::OVERRIDE)
            && !matches!(base, Ty::Instance(base) if self.get(base.scope).flags.contains(Flags::INTERFACE))
        {
            return Vec::new();
        }
        if self.member_kind(method) != MemberKind::Method {
            return self.member(base, name, Mode::Value);
        }
        let own = Applied { scope, env: Env::default() };
        let meanings = self.member(base, name, Mode::Callee);
        let mut candidates = self.candidates(&meanings, &[], method.file);
        candidates
            .retain(|each| !self.get(each.id).flags.intersects(Flags::STATIC | Flags::PRIVATE));
        let fits: Vec<_> =
            candidates.iter().map(|each| self.parameters_fit(&own, &each.signature)).collect();
        let with =
            |wanted: Fit| candidates.iter().zip(&fits).filter(move |(_, fit)| **fit == wanted);
        let is_declared = flags.contains(Flags::OVERRIDE) && with(Fit::Maybe).count() == 1;
        let same = with(Fit::Same).map(|(each, _)| each.meaning(true));
        same.chain(with(Fit::Maybe).map(|(each, _)| each.meaning(is_declared))).take(1).collect()
    }

    /// Whether a name means a field or variable of the workspace's.
    pub(crate) fn is_declared_value(&mut self, name: In<ExprId>) -> bool {
        self.meanings(name, Mode::Value).iter().any(|each| matches!(each, Meaning::Bindings { .. }))
    }
}

impl Candidate {
    fn meaning(&self, is_sole: bool) -> Meaning {
        let (ids, env) = (vec![self.id], self.signature.env.clone());
        Meaning::Bindings { ids, env, exact: self.exact && is_sole }
    }
}
