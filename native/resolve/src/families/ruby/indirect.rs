//! Methods that a framework runs for a call of another, and those that a computed name may mean.

use shadowgraph_syntax::facts::{BindingId, Expr, Reference, Usage};

use super::{Class, Object, Ruby};
use crate::Resolution;
use crate::core::indirect::{add_edges, functions_fitting, listed_methods};
use crate::core::subclasses;
use crate::core::targets::Target;
use crate::core::ty::In;

impl<'a> Ruby<'_, 'a> {
    pub(super) fn resolve_indirect(&mut self, reference: &Reference, resolution: &mut Resolution) {
        let (file, facts) = (self.resolver.origin, self.facts(self.resolver.origin));
        let Expr::Member { object, name } = facts[reference.expr] else { return };
        let (name, _) = listed_methods(facts.name(name));
        let name = if name == "=" { facts.name(reference.name) } else { name };
        let mut targets = Vec::new();
        for object in self.value(In { file, id: object }).objects {
            let methods = if reference.usage == Usage::Spelt {
                self.methods_fitting(&object, name)
            } else {
                let order = self.search_order(&object.class, object.side);
                self.search(&order, name).map_or_else(Vec::new, |method| method.ids)
            };
            for symbol in methods.into_iter().filter_map(|id| self.symbol(id)) {
                let target = Target { symbol, exact: false, is_accessor: false };
                targets.extend((!targets.contains(&target)).then_some(target));
            }
        }
        add_edges(self.resolver, reference, &targets, resolution);
    }

    /// Its own and inherited ones, and those of the classes that extend or include its class.
    fn methods_fitting(&mut self, object: &Object, pattern: &str) -> Vec<In<BindingId>> {
        let mut classes = vec![object.class.clone()];
        if let (Class::Named(name), true) = (&object.class, object.is_receiver) {
            let simple = name.rsplit('.').next().unwrap_or_default();
            for scope in subclasses::naming_as_base(self.resolver, simple) {
                let heir = self.class_of(scope);
                classes
                    .extend(self.descends_from(&heir, object.side, &object.class).then_some(heir));
            }
        }
        let mut found = Vec::new();
        for class in classes {
            for link in self.chain(&class, object.side).iter().flatten() {
                for &part in self.parts(&link.class).iter() {
                    let fitting = functions_fitting(self.resolver, part, pattern).into_iter();
                    found.extend(fitting.filter(|&id| link.table.holds(self.get(id).flags)));
                }
            }
        }
        found
    }
}
