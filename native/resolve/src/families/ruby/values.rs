//! The objects that an expression evidently gives.

use shadowgraph_syntax::facts::{BindingId, BindingKind, Expr, ExprId, Flags, ScopeId, ScopeKind};

use super::ancestry::Table;
use super::constants::Constant;
use super::methods::Message;
use super::{Class, Object, Ruby, Side, Value};
use crate::core::ty::In;

impl<'a> Ruby<'_, 'a> {
    pub(super) fn value(&mut self, expr: In<ExprId>) -> Value {
        // A constant is sought in its class's mixins, and it may be the one that names a mixin. So
        // it must be possible to ask for it again while it is being worked out.
        if self.is_constant_path(expr)
            && let Some(Constant::Class(name)) = self.constant(expr)
        {
            return Value::of(Class::Named(name), Side::Class);
        }
        self.remembered(|this| &mut this.values, expr, Value::default, |this| this.evaluate(expr))
    }

    fn evaluate(&mut self, expr: In<ExprId>) -> Value {
        let facts = self.facts(expr.file);
        match &facts[expr.id] {
            Expr::Nothing => Value::NULL,
            Expr::Bound(ids) => self.assigned(&Vec::from_iter(ids.iter().map(|&id| expr.with(id)))),
            // A constant starts with a capital, even after `this`.
            Expr::Member { object, name }
                if let Expr::This(scope) = facts[*object]
                    && !facts.name(*name).starts_with(char::is_uppercase) =>
            {
                let receiver = self.receiver(expr.with(scope));
                let each = receiver.objects.iter().map(|it| self.field(it, facts.name(*name)));
                Value::union(each).closed_if(receiver.is_closed)
            }
            Expr::Free { .. } | Expr::Member { .. } => self.constant_value(expr),
            Expr::Call { callee, .. } => self.result_of_call(expr.with(*callee)),
            Expr::Super { .. } => self.result_of_call(expr),
            Expr::This(scope) => self.receiver(expr.with(*scope)),
            Expr::ClassOf(inner) => self.value(expr.with(*inner)).turned_to(Side::Class),
            Expr::Cast(class) => self.value(expr.with(*class)).turned_to(Side::Instance),
            Expr::Narrowed { value, to } => {
                let tested = self.value(expr.with(*to)).turned_to(Side::Instance);
                let known = self.value(expr.with(*value));
                self.narrowed_to(known, tested)
            }
            Expr::Excluded { value, .. } => self.value(expr.with(*value)),
            Expr::Union(cases) => Value::union(cases.iter().map(|&it| self.value(expr.with(it)))),
            Expr::Builtin { name, .. } => {
                Value::of(Class::Named(facts.name(*name).into()), Side::Instance)
            }
            _ => Value::default(),
        }
    }

    /// A test shows a class, but not which of its subclasses.
    fn narrowed_to(&mut self, known: Value, tested: Value) -> Value {
        let [Object { class, .. }] = &tested.objects[..] else { return known };
        let mut passing = known.objects;
        passing.retain(|it| self.descends_from(&it.class, it.side, class));
        match passing.is_empty() || !known.is_closed {
            true => tested,
            false => Value { objects: passing, is_closed: true },
        }
    }

    pub(super) fn descends_from(&mut self, class: &Class, side: Side, ancestor: &Class) -> bool {
        self.chain(class, side).iter().flatten().any(|link| link.class == *ancestor)
    }

    pub(super) fn assigned(&mut self, ids: &[In<BindingId>]) -> Value {
        Value::union(ids.iter().map(|&id| {
            let binding = self.get(id);
            match (binding.declared, binding.value) {
                (Some(class), _) => self.value(id.with(class)).turned_to(Side::Instance),
                // A caller can pass a parameter anything, whatever its default is.
                (_, default) if binding.kind == BindingKind::Parameter => {
                    let default = default.map(|value| self.value(id.with(value)));
                    Value::union(default.into_iter().chain([self.passed_value(id)]))
                }
                (_, Some(value)) => self.value(id.with(value)),
                (None, None) => Value::default(),
            }
        }))
    }

    /// What `this` is in a scope. A block may be run on any object, though in a method few are.
    pub(super) fn receiver(&mut self, scope: In<ScopeId>) -> Value {
        let facts = self.facts(scope.file);
        let (mut method, mut is_in_block) = (None, false);
        for id in std::iter::successors(Some(scope.id), |&id| facts[id].parent) {
            let (each, is_closure) = (&facts[id], facts[id].flags.contains(Flags::LEXICAL_THIS));
            match (each.kind, each.owner) {
                (ScopeKind::Block, _) if each.flags.contains(Flags::RECEIVER) => break,
                (ScopeKind::Block, _) => match method {
                    // It is defined on whatever runs the block.
                    Some(flags) if !Flags::contains(&flags, Flags::LEXICAL_THIS) => break,
                    Some(_) => {}
                    None => is_in_block |= !is_closure,
                },
                (ScopeKind::Function, Some(owner)) if method.is_none() => {
                    return self.value(scope.with(owner));
                }
                (ScopeKind::Function, _) => method = method.or(Some(each.flags)),
                (kind, _) => {
                    let class = self.class_of(scope.with(id));
                    let on = |side| {
                        Value::from(Object { class: class.clone(), side, is_receiver: true })
                    };
                    return match method {
                        Some(flags) if Table::Static.holds(flags) => on(Side::Class),
                        Some(flags) => on(Table::of(flags).side()),
                        None if kind == ScopeKind::Module => {
                            on(Side::Instance).closed_if(!is_in_block)
                        }
                        None if is_in_block => {
                            Value::union([on(Side::Class), on(Side::Instance), Value::default()])
                        }
                        None => on(Side::Class),
                    };
                }
            }
        }
        Value::default()
    }

    /// All that the object's ancestors assign to a field. With a setter, so can anyone else.
    fn field(&mut self, object: &Object, name: &str) -> Value {
        let (mut assignments, mut has_setter) = (Vec::new(), false);
        for link in self.chain(&object.class, object.side).iter().flatten() {
            for part in self.parts(&link.class).iter() {
                let facts = self.facts(part.file);
                for &id in facts.members_named(part.id, name) {
                    let flags = facts[id].flags;
                    if Table::of(flags).side() == link.table.side() {
                        has_setter |= flags.contains(Flags::SETTER);
                        assignments
                            .extend(flags.contains(Flags::INSTANCE).then_some(part.with(id)));
                    }
                }
            }
        }
        let value = self.assigned(&assignments);
        let is_settled = !has_setter && !value.objects.is_empty();
        value.closed_if(is_settled)
    }

    fn result_of_call(&mut self, callee: In<ExprId>) -> Value {
        let Some(message) = self.message(callee) else { return Value::default() };
        let each =
            message.receiver.objects.iter().map(|object| self.result_for(object, callee, &message));
        Value::union(each)
            .closed_if(message.receiver.is_closed && !message.receiver.objects.is_empty())
    }

    fn result_for(&mut self, object: &Object, callee: In<ExprId>, message: &Message<'a>) -> Value {
        let Some(method) = self.method_for(object, message) else {
            return match self.constructor(object, message) {
                Some(_) => Value::from(Object { side: Side::Instance, ..object.clone() }),
                None => self.queried(object, callee),
            };
        };
        let mut results = Vec::new();
        for id in method.ids {
            let original = self.original(id);
            let each = original.ids.iter().map(|&id| self.result_of(id, object));
            results.push(Value::union(each).closed_if(original.is_exact));
        }
        let result = Value::union(results).closed_if(method.is_exact);
        // A subclass's method may give something else.
        let is_at_stake =
            object.is_receiver && message.after.is_none() && !result.objects.is_empty();
        let is_overridden = is_at_stake && self.may_be_overridden(object, message.name);
        result.closed_if(!is_overridden)
    }

    fn result_of(&mut self, method: In<BindingId>, object: &Object) -> Value {
        let binding = self.get(method);
        if binding.flags.contains(Flags::GETTER) {
            return self.field(object, self.facts(method.file).name(binding.name));
        }
        let Some(body) = self.body_of(method) else {
            return if binding.symbol.is_none() {
                self.assigned(&[method])
            } else {
                Value::default()
            };
        };
        let results = self.get(body).results.iter();
        let result = Value::union(results.map(|&result| self.value(body.with(result))));
        let runs_on_class =
            Table::of(binding.flags) != Table::Instance || Table::Static.holds(binding.flags);
        let own_side = if runs_on_class { Side::Class } else { Side::Instance };
        // What the method makes of its receiver, it makes of this one.
        let given = result.objects.into_iter().map(|each| match each.is_receiver {
            true if each.side == own_side => Value::from(object.clone()),
            true => Value::from(object.clone()).turned_to(each.side),
            false => Value::from(each),
        });
        Value::union(given).closed_if(result.is_closed)
    }
}
