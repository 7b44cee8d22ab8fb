//! A second try at a call whose receiver is not evident. It may suppose that a parameter holds what
//! callers pass, that a query gives instances of the class it started from, and that a variable is
//! of the one class which has the methods that are called on it.

use std::mem::swap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, Expr, ExprId, Facts, ScopeKind, Usage};

use super::{Class, Object, Ruby, Side, Value};
use crate::core::passings::{MAX_HOPS, argument_for, calls_in, calls_named};
use crate::core::ty::In;

/// Fewer methods than this are too many classes' to say which class a variable is of.
const MIN_SHARED_METHODS: usize = 3;

#[derive(Default)]
pub(super) struct Suppositions<'a> {
    is_on: bool,
    /// The answers of the try that is not running.
    values: FxHashMap<In<ExprId>, Value>,
    /// By the name of a variable of this file, or of a method that gives a value: what is called on it.
    messages: Option<FxHashMap<&'a str, Rc<[&'a str]>>>,
    /// How many of those a class has.
    fits: FxHashMap<(&'a str, Class), usize>,
}

impl<'a> Ruby<'_, 'a> {
    /// What the call's receiver may be, going by where it comes from, and then by how it is used.
    pub(super) fn supposed_receiver(&mut self, callee: In<ExprId>, name: &'a str) -> Value {
        let Expr::Member { object, .. } = *self.get(callee) else { return Value::default() };
        if self.namesakes(name).is_some_and(|all| all.is_empty()) {
            return Value::default();
        }
        let object = callee.with(object);
        let mut supposed = self.in_other_try(|this| this.value(object)).closed_if(false);
        if supposed.objects.is_empty() {
            supposed.objects.extend(self.best_fit(object, name));
        }
        supposed
    }

    fn in_other_try<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let change = |this: &mut Self| {
            this.suppositions.is_on = !this.suppositions.is_on;
            swap(&mut this.values, &mut this.suppositions.values);
        };
        change(self);
        let result = work(self);
        change(self);
        result
    }

    pub(super) fn passed_value(&mut self, parameter: In<BindingId>) -> Value {
        if !self.suppositions.is_on || self.resolver.hops >= MAX_HOPS {
            return Value::default();
        }
        let function = parameter.with(self.get(parameter).scope);
        let (Some(name), Some(symbol)) =
            (self.resolver.scope_name(function), self.resolver.symbol_of(function))
        else {
            return Value::default();
        };
        let (cx, settings) = (&*self.resolver, self.resolver.settings);
        let class = cx.class_of_method(function).filter(|&it| cx.get(it).kind == ScopeKind::Class);
        let mut calls = match class.and_then(|class| cx.scope_name(class)) {
            Some(class) if settings.constructors.iter().any(|each| each == name) => {
                let bare = settings.construct_method.iter();
                let mut calls =
                    calls_named(cx, function.file, class.rsplit(':').next().unwrap_or(class));
                calls.extend(bare.flat_map(|new| calls_in(cx, function.file, new)));
                calls
            }
            _ => calls_named(cx, function.file, name),
        };
        calls.retain(|&call| self.in_other_try(|this| this.may_run(call, symbol)));
        self.resolver.hops += 1;
        let mut passed = vec![Value::default()];
        for call in calls {
            passed.extend(argument_for(self.resolver, parameter, call, 0).map(|it| self.value(it)));
        }
        self.resolver.hops -= 1;
        // The caller's receiver is not that of this method.
        let objects = Value::union(passed).objects.into_iter();
        Value::union(objects.map(|it| Value::from(Object { is_receiver: false, ..it })))
            .closed_if(false)
    }

    /// `Order.where(…).first`, where a library gives `Order` those methods.
    pub(super) fn queried(&mut self, object: &Object, callee: In<ExprId>) -> Value {
        if !self.suppositions.is_on {
            return Value::default();
        }
        let is_chained = matches!(*self.get(callee), Expr::Member { object, .. }
            if matches!(self.get(callee.with(object)), Expr::Call { .. }));
        let extends_library = self.chain(&object.class, Side::Instance).iter().any(|link| {
            link.as_ref().is_none_or(|link| link.class != object.class)
                && self.is_foreign_base(link)
        });
        match extends_library && (object.side == Side::Class || is_chained) {
            true => Value::of(object.class.clone(), Side::Instance).closed_if(false),
            false => Value::default(),
        }
    }

    /// Of the classes that define `name`, the one that has the most of the methods which this file
    /// calls on anything that it names as it does `receiver`. It must have more than half of them.
    fn best_fit(&mut self, receiver: In<ExprId>, name: &'a str) -> Option<Object> {
        let facts = self.facts(receiver.file);
        let variable = name_of(facts, receiver.id)?;
        let all = self.suppositions.messages.get_or_insert_with(|| messages_by_receiver(facts));
        let sent = all.get(variable).filter(|sent| sent.len() >= MIN_SHARED_METHODS)?.clone();
        let mut ranked: Vec<(usize, Object)> = Vec::new();
        for &id in self.namesakes(name)?.iter() {
            let Some(link) = self.link_of(id).filter(|it| it.table.side() == Side::Instance) else {
                continue;
            };
            let key = (variable, link.class.clone());
            let object = Object { class: link.class, side: Side::Instance, is_receiver: false };
            let count = |this: &mut Self| this.count_answered(&object, &sent);
            let fit = self.remembered(|this| &mut this.suppositions.fits, key, || 0, count);
            ranked.push((fit, object));
        }
        let best = ranked.iter().map(|(fit, _)| *fit).max()?;
        if best < MIN_SHARED_METHODS || 2 * best <= sent.len() {
            return None;
        }
        ranked.retain(|(fit, _)| *fit == best);
        // Where a base fits as well as its subclasses do, a call of its method reaches theirs too.
        let is_base_of_all = |(_, base): &&(usize, Object)| {
            ranked.iter().all(|(_, each)| {
                each.class == base.class
                    || self.descends_from(&each.class, Side::Instance, &base.class)
            })
        };
        ranked.iter().find(is_base_of_all).map(|(_, object)| object.clone())
    }

    /// A variable may hold an instance of any subclass, so their methods count too.
    fn count_answered(&mut self, object: &Object, names: &[&'a str]) -> usize {
        let order = self.chain(&object.class, Side::Instance);
        let is_answered = |name: &&&'a str| {
            self.search(&order, name).is_some() || !self.supplied_by_heirs(object, name).is_empty()
        };
        names.iter().filter(is_answered).count()
    }
}

fn name_of(facts: &Facts, value: ExprId) -> Option<&str> {
    match facts[value] {
        Expr::Call { callee, .. } => facts.written_name(callee),
        _ => facts.written_name(value),
    }
}

fn messages_by_receiver(facts: &Facts) -> FxHashMap<&str, Rc<[&str]>> {
    let mut all: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for call in facts.references.iter().filter(|it| it.usage == Usage::Call) {
        if let Expr::Member { object, name } = facts[call.expr]
            && let Some(receiver) = name_of(facts, object)
            && facts.name(name).starts_with(char::is_alphabetic)
        {
            let sent = all.entry(receiver).or_default();
            sent.extend((!sent.contains(&facts.name(name))).then_some(facts.name(name)));
        }
    }
    all.into_iter().map(|(receiver, sent)| (receiver, sent.into())).collect()
}
