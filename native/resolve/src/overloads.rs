//! Choosing among overloads, by the number of the arguments and what is evident of their types.

use shadowgraph_syntax::Overloading;
use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Flags};

use crate::calls::Arguments;
use crate::conversions::Fit;
use crate::ty::{Applied, In, Slot, Ty};
use crate::{FileId, Resolver};

/// An overload that the arguments may fit.
struct Match {
    /// Among the signatures given, which are nearest first.
    index: usize,
    signature: Applied,
    /// For each argument: the parameter's type, and how well it fits that.
    fits: Vec<(Ty, Fit)>,
    /// Whether a last parameter gathers several arguments, or none.
    gathers: bool,
}

/// The overloads that a call may mean, by index. Several if the types do not tell them apart.
#[derive(Default)]
pub(crate) struct Choice {
    pub best: Vec<usize>,
    /// Whether every argument is known to fit.
    pub is_certain: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn best_overloads(
        &mut self,
        signatures: &[Applied],
        arguments: Arguments<'a>,
    ) -> Choice {
        let mut matches = Vec::new();
        for (index, signature) in signatures.iter().enumerate() {
            let overrides = |this: &mut Self, nearer: &Applied| {
                this.class_of_method(nearer.scope) != this.class_of_method(signature.scope)
                    && this.parameters_fit(nearer, signature) == Fit::Same
                    && !this.get(nearer.scope).flags.contains(Flags::EXTENSION)
                    && !(this.settings.partial_classes
                        && this.get(nearer.scope).flags.contains(Flags::SIGNATURE))
            };
            if self.parameters_take(&self.open_parameters(signature), arguments)
                && !signatures[..index].iter().any(|nearer| overrides(self, nearer))
            {
                matches.extend(self.match_arguments(index, signature, arguments));
            }
        }
        let is_beaten = |this: &mut Self, loser: &Match| {
            matches.iter().any(|winner| winner.index != loser.index && this.beats(winner, loser))
        };
        let mut best: Vec<&Match> = matches.iter().filter(|each| !is_beaten(self, each)).collect();
        if best.is_empty() {
            best = matches.iter().collect();
        }
        Choice {
            is_certain: best.iter().all(|each| each.worst() > Fit::Maybe),
            best: best.iter().map(|each| each.index).collect(),
        }
    }

    fn match_arguments(
        &mut self,
        index: usize,
        signature: &Applied,
        arguments: Arguments<'a>,
    ) -> Option<Match> {
        let parameters = self.open_parameters(signature);
        let mut gathers =
            parameters.last().is_some_and(|&id| self.get(id).flags.contains(Flags::REST));
        let list = arguments.list.unwrap_or_default();
        let mut fits = Vec::from_iter(self.receiver_fit(signature));
        for (position, &id) in list.iter().enumerate() {
            let argument = In { file: arguments.file, id };
            if let Expr::Keyword { name, .. } = self.get(argument) {
                let name = self.facts(argument.file).name(*name);
                parameters.iter().find(|&&id| self.binding_name(id) == name)?;
            }
            let actual = self.argument_type(argument);
            let mut formal = self.formal_type(signature, arguments, position);
            let mut fit = self.fit(&actual, &formal);
            if let Some(rest_type) = &self.settings.rest_type
                && gathers
                && list.len() == parameters.len()
                && position + 1 == list.len()
            {
                let whole = self.builtin(rest_type, vec![formal.clone()]);
                let as_whole = self.fit(&actual, &whole);
                if as_whole > Fit::Maybe || fit == Fit::No {
                    (formal, fit, gathers) = (whole, as_whole, false);
                }
            }
            fits.push((formal, fit));
        }
        let found = Match { index, signature: signature.clone(), fits, gathers };
        (found.worst() > Fit::No).then_some(found)
    }

    /// Whether it is the only argument for a parameter that takes any number.
    pub(crate) fn is_gathered(
        &self,
        signature: &Applied,
        arguments: Arguments,
        index: usize,
    ) -> bool {
        let parameters = self.open_parameters(signature);
        self.settings.has_overloads()
            && arguments.list.is_some_and(|list| list.len() == index + 1)
            && parameters.get(index).is_some_and(|&id| self.get(id).flags.contains(Flags::REST))
    }

    pub(crate) fn rest_element(&mut self, list: &Ty) -> Option<Ty> {
        let settings = self.settings;
        let Ty::Instance(rest) = self.builtin(settings.rest_type.as_ref()?, Vec::new()) else {
            return None;
        };
        let env = self.upcast(list, rest.scope)?;
        self.argument_of(&Ty::Instance(Applied { env, ..rest }), &settings.rest_type)
    }

    pub(crate) fn argument_type(&mut self, argument: In<ExprId>) -> Ty {
        match (self.value(argument), self.get(argument)) {
            (_, Expr::Keyword { value, .. }) => self.argument_type(argument.with(*value)),
            // The dotted name of a library's field is not that of a type.
            (
                Ty::External(Some(name)),
                Expr::Member { name: own, .. } | Expr::Free { name: own, .. },
            ) if name.rsplit('.').next() == Some(self.facts(argument.file).name(*own))
                && !self.is_declared_value(argument) =>
            {
                Ty::External(None)
            }
            (Ty::Variable(id), _) if !self.is_variable_in_scope(id, argument) => Ty::Unknown,
            (ty, _) => ty,
        }
    }

    /// One that a call failed to infer says nothing, unlike one that the code around declares.
    fn is_variable_in_scope(&self, variable: In<BindingId>, argument: In<ExprId>) -> bool {
        variable.file == argument.file && !matches!(self.get(argument), Expr::Call { .. })
    }

    /// Whether the compiler would prefer `winner`, whatever the types that are not known are.
    fn beats(&mut self, winner: &Match, loser: &Match) -> bool {
        let is_certain = winner.worst() > Fit::Maybe;
        let holders = [winner, loser].map(|each| self.class_of_method(each.signature.scope));
        let is_nearest = self.settings.overloading == Overloading::Nearest
            && holders[0] != holders[1]
            && holders[0]
                .zip(holders[1])
                .is_none_or(|(one, other)| !self.are_namesake_parts(one, other));
        let is_new = |this: &Self, each: &Match| {
            !this.get(each.signature.scope).flags.contains(Flags::OVERRIDE)
        };
        if is_nearest && is_new(self, winner) && is_new(self, loser) && self.derives(winner, loser)
        {
            return is_certain;
        } else if is_nearest
            && is_new(self, loser)
            && is_new(self, winner)
            && self.derives(loser, winner)
        {
            return false;
        }
        if self.settings.overloading == Overloading::Inherited && is_certain {
            // Conversions are only tried if nothing fits without, and gathering after that.
            let phase = |each: &Match| (each.gathers, each.worst() == Fit::Converted);
            if phase(winner) != phase(loser) {
                return phase(winner) < phase(loser);
            }
        }
        let mut is_better = false;
        for ((formal, fit), (other, other_fit)) in winner.fits.iter().zip(&loser.fits) {
            let closeness = self.fit(formal, other);
            if formal == other
                || closeness == Fit::Same
                || *other_fit == Fit::Same && fit == other_fit
            {
                continue;
            }
            let is_closer = *fit == Fit::Same
                || *fit > Fit::Maybe && *other_fit != Fit::Same && closeness > Fit::Maybe
                || *fit == Fit::Subtype && *other_fit == Fit::Converted;
            if !is_closer {
                return false;
            }
            is_better = true;
        }
        let rank = |each: &Match| {
            let function = self.get(each.signature.scope);
            let is_generic = !function.type_parameters.is_empty();
            let is_bodiless = function.flags.contains(Flags::SIGNATURE);
            // Two of one class that seem alike differ in a way that the types do not show.
            let nearness = if holders[0] == holders[1] { 0 } else { each.index };
            (is_generic, each.gathers, function.parameters.len(), is_bodiless, nearness)
        };
        if self.settings.linked_declarations {
            // References and `const` are not in the types, so equals may still differ.
            let (winner, loser) = (rank(winner), rank(loser));
            return is_better || is_certain && (winner.0, winner.1) < (loser.0, loser.1);
        }
        is_better || rank(winner) < rank(loser)
    }

    fn derives(&mut self, one: &Match, other: &Match) -> bool {
        let holders = [one, other].map(|each| self.class_of_method(each.signature.scope));
        holders[0]
            .zip(holders[1])
            .is_some_and(|(one, other)| self.upcast(&Ty::instance(one), other).is_some())
    }

    /// Whether two methods take the same types, so that one overrides the other.
    pub(crate) fn parameters_fit(&mut self, one: &Applied, other: &Applied) -> Fit {
        let count = self.parameters(one.scope).len();
        if count != self.parameters(other.scope).len() {
            return Fit::No;
        }
        let own = self.type_parameters(one.scope).into_iter().map(Ty::Variable);
        let renamed = self.type_parameters(other.scope).into_iter().map(Slot::Variable).zip(own);
        let other = Applied { scope: other.scope, env: other.env.with(renamed) };
        let arguments = Arguments { file: FileId::PRELUDE, list: None };
        let fits = (0..count).map(|index| {
            let types = [one, &other].map(|each| self.formal_type(each, arguments, index));
            match &types {
                [left, right] if left == right && left.is_known() => Fit::Same,
                [Ty::Instance(left), Ty::Instance(right)] if left.scope == right.scope => {
                    let is_array = self.is_builtin(left.scope, &self.settings.rest_type);
                    let erases = self.settings.overloading == Overloading::Inherited && !is_array;
                    if erases { Fit::Same } else { self.mutual_fit(&types[0], &types[1]) }
                }
                // A base that is extended without its type arguments.
                [_, Ty::Variable(_)] => self.fit(&types[0], &types[1]).min(Fit::Maybe),
                [left, right] => self.mutual_fit(left, right),
            }
        });
        fits.min().unwrap_or(Fit::Same)
    }

    fn mutual_fit(&mut self, one: &Ty, other: &Ty) -> Fit {
        match (one, other) {
            (Ty::External(Some(_)), Ty::External(Some(_))) if self.fit(one, other) != Fit::Same => {
                Fit::No
            }
            _ => match self.fit(one, other).min(self.fit(other, one)) {
                Fit::Converted | Fit::Subtype => Fit::No,
                fit => fit,
            },
        }
    }
}

impl Match {
    fn worst(&self) -> Fit {
        self.fits.iter().map(|(_, fit)| *fit).min().unwrap_or(Fit::Same)
    }
}
