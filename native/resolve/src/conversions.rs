//! Whether a value of one type can be passed where another is wanted.

use shadowgraph_syntax::Overloading;
use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags, ScopeId, ScopeKind};

use crate::calls::Arguments;
use crate::ty::{Applied, In, Slot, Ty};
use crate::{FileId, Resolver};

/// Type arguments and bounds are compared no deeper than this.
const MAX_DEPTH: u32 = 4;

/// From worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    /// Too little is known of one of the types.
    Maybe,
    Converted,
    Subtype,
    Same,
}

impl<'a> Resolver<'a> {
    pub(crate) fn fit(&mut self, actual: &Ty, formal: &Ty) -> Fit {
        if let Ty::Union(cases) = actual {
            return cases.iter().map(|case| self.fit(case, formal)).min().unwrap_or(Fit::Maybe);
        }
        match self.direct_fit(actual, formal, 0) {
            Fit::No => self.converted_fit(actual, formal),
            fit => fit,
        }
    }

    fn direct_fit(&mut self, actual: &Ty, formal: &Ty, depth: u32) -> Fit {
        if depth > MAX_DEPTH {
            return Fit::Maybe;
        }
        let mut inner = |actual: &Ty, formal: &Ty| self.direct_fit(actual, formal, depth + 1);
        match (actual, formal) {
            (Ty::Variable(one), Ty::Variable(other)) if one == other => Fit::Same,
            (Ty::Receiver(class), _) => inner(&Ty::instance(*class), formal),
            (_, Ty::Receiver(class)) => inner(actual, &Ty::instance(*class)),
            (Ty::Union(cases), _) => {
                cases.iter().map(|case| inner(case, formal)).min().unwrap_or(Fit::Maybe)
            }
            (_, Ty::Intersection(parts)) => {
                parts.iter().map(|part| inner(actual, part)).min().unwrap_or(Fit::Maybe)
            }
            (Ty::Intersection(parts), _) => {
                parts.iter().map(|part| inner(part, formal)).max().unwrap_or(Fit::Maybe)
            }
            (_, Ty::Variable(id)) => match self.bound(*id) {
                Some(bound) => self.direct_fit(actual, &bound, depth + 1).min(Fit::Subtype),
                None => Fit::Subtype,
            },
            (Ty::Function(functions, _), _) => self.function_fit(functions, formal),
            (_, Ty::Instance(wanted))
                if self.is_builtin(wanted.scope, &self.settings.root_type) =>
            {
                match actual {
                    Ty::Instance(given) if given.scope == wanted.scope => Fit::Same,
                    _ if self.is_unboxed(actual) => Fit::Converted,
                    _ => Fit::Subtype,
                }
            }
            (Ty::Variable(id), _) => match self.bound(*id).or_else(|| self.root_type()) {
                Some(bound) => self.direct_fit(&bound, formal, depth + 1).min(Fit::Subtype),
                None => Fit::Maybe,
            },
            (Ty::Nothing, _) if self.is_unboxed(formal) => Fit::No,
            (Ty::Nothing, Ty::Instance(_) | Ty::Function(..) | Ty::External(Some(_))) => {
                Fit::Subtype
            }
            (Ty::Instance(given), Ty::Instance(wanted)) => self.class_fit(given, wanted, depth),
            (Ty::Instance(given), Ty::External(Some(wanted))) => {
                self.library_fit(given.scope, wanted)
            }
            (Ty::Instance(_), Ty::Function(..) | Ty::Tuple(_)) => Fit::No,
            (Ty::External(Some(given)), Ty::External(Some(wanted)))
                if is_same_name(given, wanted) =>
            {
                Fit::Same
            }
            // A library cannot extend the workspace's classes.
            (Ty::External(Some(_)), Ty::Instance(wanted))
                if wanted.scope.file != FileId::PRELUDE
                    || self.get(wanted.scope).flags.contains(Flags::FINAL) =>
            {
                Fit::No
            }
            _ => Fit::Maybe,
        }
    }

    fn bound(&mut self, variable: In<BindingId>) -> Option<Ty> {
        match self.named_type(variable.with(self.get(variable).declared?)) {
            // A constraint that is no type, such as having a constructor, is not known.
            Ty::Intersection(parts) => {
                let known: Vec<Ty> = parts.iter().filter(|part| part.is_known()).cloned().collect();
                (!known.is_empty()).then(|| Ty::Intersection(known.into()))
            }
            bound => Some(bound),
        }
    }

    fn class_fit(&mut self, given: &Applied, wanted: &Applied, depth: u32) -> Fit {
        let Some(env) = self.upcast(&Ty::Instance(given.clone()), wanted.scope) else {
            let may_inherit = wanted.scope.file == FileId::PRELUDE
                && !self.get(wanted.scope).flags.contains(Flags::FINAL);
            let is_open = self
                .lineage(given.scope)
                .iter()
                .any(|ancestor| ancestor.class.is_none() && (may_inherit || !ancestor.external));
            return if is_open { Fit::Maybe } else { Fit::No };
        };
        let is_same =
            given.scope == wanted.scope || self.are_namesake_parts(given.scope, wanted.scope);
        let mut fit = if is_same { Fit::Same } else { Fit::Subtype };
        // Where type arguments are erased, a primitive cannot be one.
        let erases = self.settings.overloading == Overloading::Inherited;
        let is_array = self.is_builtin(wanted.scope, &self.settings.rest_type);
        for (slot, formal) in wanted.env.entries() {
            let (Slot::Variable(_), Some(actual)) = (slot, env.get(*slot)) else { continue };
            fit = fit.min(match self.direct_fit(actual, formal, depth + 1) {
                // Variance is not recorded, and an argument that is not known is usually `?`.
                Fit::Maybe if !formal.is_known() => Fit::Subtype,
                Fit::Subtype if matches!(formal, Ty::Variable(_)) && !erases => Fit::Subtype,
                Fit::Converted => Fit::No,
                Fit::Subtype if self.is_unboxed(actual) => Fit::No,
                Fit::No if is_array || self.is_unboxed(formal) => Fit::No,
                Fit::No if self.direct_fit(formal, actual, depth + 1) > Fit::Converted => {
                    Fit::Maybe
                }
                fit => fit,
            });
        }
        fit
    }

    /// The prelude lists all the bases of its own types.
    fn library_fit(&mut self, class: In<ScopeId>, wanted: &str) -> Fit {
        let mut fit = Fit::No;
        for ancestor in self.lineage(class).iter().flat_map(|ancestor| &ancestor.class) {
            for (base, _) in self.bases(ancestor.scope) {
                match base {
                    Ty::External(Some(name)) if is_same_name(&name, wanted) => return Fit::Subtype,
                    Ty::Instance(_) => {}
                    _ => fit = Fit::Maybe,
                }
            }
        }
        fit
    }

    fn function_fit(&mut self, functions: &[In<ScopeId>], formal: &Ty) -> Fit {
        let Some(wanted) = self.signatures(formal).into_iter().next() else {
            return match formal {
                Ty::Instance(class)
                    if self.lineage(class.scope).iter().all(|it| it.class.is_some()) =>
                {
                    let is_root = self.is_builtin(class.scope, &self.settings.root_type);
                    if is_root && !self.settings.functional_interfaces {
                        Fit::Maybe
                    } else {
                        Fit::No
                    }
                }
                _ => Fit::Maybe,
            };
        };
        match *functions {
            [function] if function == wanted.scope => Fit::Same,
            [lambda] if self.get(lambda).flags.contains(Flags::LEXICAL_THIS) => {
                let takes_as_many =
                    self.parameters(lambda).len() == self.parameters(wanted.scope).len();
                if takes_as_many { self.result_fit(lambda, wanted.scope) } else { Fit::No }
            }
            _ => Fit::Maybe,
        }
    }

    /// A lambda prefers a function type that returns something just if it does so itself.
    fn result_fit(&mut self, lambda: In<ScopeId>, wanted: In<ScopeId>) -> Fit {
        // The types of its parameters, and so its result, await the choice.
        if !self.parameters(lambda).is_empty() {
            return Fit::Subtype;
        }
        let is_null = |&id: &ExprId| matches!(self.get(lambda.with(id)), Expr::Nothing);
        let gives_null = self.get(lambda).results.iter().any(is_null);
        let gives = match self.returned(lambda) {
            Ty::Unknown | Ty::External(None) => return Fit::Subtype,
            result => gives_null || result != Ty::Nothing,
        };
        if gives == (self.returned(wanted) != Ty::Nothing) { Fit::Subtype } else { Fit::Converted }
    }

    /// Whether it must be converted to become the root type, and so cannot be null.
    fn is_unboxed(&mut self, ty: &Ty) -> bool {
        let Ty::Instance(class) = ty else { return false };
        let root = self.root_type();
        class.scope.file == FileId::PRELUDE
            && self.conversions(ty).iter().any(|(_, to)| Some(to) == root.as_ref())
    }

    fn converted_fit(&mut self, actual: &Ty, formal: &Ty) -> Fit {
        let mut conversions = self.conversions(actual);
        conversions.extend(self.conversions(formal));
        let root = self.root_type();
        let fits =
            conversions.iter().filter(|(_, to)| Some(to) != root.as_ref()).map(|(from, to)| {
                self.direct_fit(actual, from, 1)
                    .min(self.direct_fit(to, formal, 1))
                    .min(Fit::Converted)
            });
        fits.max().unwrap_or(Fit::No)
    }

    /// From what and to what, of those that the type itself declares.
    fn conversions(&mut self, ty: &Ty) -> Vec<(Ty, Ty)> {
        let (Ty::Instance(class), Some(method)) = (ty, &self.settings.conversion_method) else {
            return Vec::new();
        };
        let mut declared = self.own_members(class.scope, method);
        let constructor =
            self.settings.constructors.first().filter(|_| self.settings.linked_declarations);
        for id in constructor.map_or_else(Vec::new, |name| self.own_members(class.scope, name)) {
            let arguments = Arguments { file: id.file, list: Some(&[ExprId(0)]) };
            let takes_one =
                self.declared_scope(id).is_some_and(|it| self.accepts_count(it, arguments));
            declared.extend(takes_one.then_some(id));
        }
        let declared =
            declared.into_iter().filter(|&id| !self.get(id).flags.contains(Flags::EXPLICIT));
        let mut functions: Vec<_> = declared.filter_map(|id| self.declared_scope(id)).collect();
        functions.retain(|&scope| self.get(scope).kind == ScopeKind::Function);
        let convert = |scope| {
            let signature = Applied { scope, env: class.env.clone() };
            let from = match self.parameters(scope).is_empty() {
                true => ty.clone(),
                false => {
                    self.formal_type(&signature, Arguments { file: scope.file, list: None }, 0)
                }
            };
            (from, self.returned(scope).substitute(&class.env).or_else(|| ty.clone()))
        };
        functions.into_iter().map(convert).collect()
    }
}

/// A library's type is only known by its full name where an import spells that out.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    ends_with(one, other) || ends_with(other, one)
}
