//! Classes and methods that a framework finds by their names, as a route finds its action.

use super::{Class, Ruby, Side};
use crate::SymbolRef;
use crate::core::Resolver;

pub(crate) fn method<'a>(cx: &mut Resolver<'a>, class: &str, name: &'a str) -> Vec<SymbolRef> {
    let mut ruby = Ruby::new(cx);
    let order = ruby.search_order(&Class::Named(class.into()), Side::Instance);
    let ids = ruby.search(&order, name).map_or_else(Vec::new, |method| method.ids);
    ids.into_iter().filter_map(|id| ruby.symbol(id)).collect()
}

pub(crate) fn lineage(cx: &mut Resolver, class: &str) -> Vec<SymbolRef> {
    let mut ruby = Ruby::new(cx);
    let chain = ruby.chain(&Class::Named(class.into()), Side::Instance);
    chain.iter().flatten().filter_map(|link| ruby.class_symbol(&link.class)).collect()
}
