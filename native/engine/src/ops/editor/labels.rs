//! What tells a symbol from others of its name, in words: `App.debug (setter)`, not `App.debug~2`.

use shadowgraph_syntax::Symbol;
use shadowgraph_syntax::facts::Flags;

use crate::view::Table;

impl Table {
    /// The other symbols of the same kind and name, in source order.
    pub(crate) fn namesakes(&self, index: usize) -> impl Iterator<Item = usize> {
        let name = &self.symbols[index].name;
        (1..self.symbols.len()).filter(move |&other| {
            let other = &self.symbols[other].name;
            other.ordinal != name.ordinal
                && other.kind == name.kind
                && other.qualified == name.qualified
        })
    }

    /// None for a symbol without namesakes, whose name is enough.
    pub(crate) fn namesake_label(&self, index: usize) -> Option<String> {
        let symbol = &self.symbols[index];
        let others: Vec<&Symbol> = self.namesakes(index).map(|at| &self.symbols[at]).collect();
        if others.is_empty() {
            return None;
        }
        let name = &symbol.name.qualified;
        let getter = others.iter().copied().chain([symbol]).find(|each| is_getter(each));
        if let Some(role) = role(symbol, getter)
            && others.iter().all(|other| self::role(other, getter) != Some(role))
        {
            return Some(format!("{name} ({role})"));
        }
        if let Some(parameters) = from_parameters(symbol)
            && others.iter().all(|other| from_parameters(other) != Some(parameters))
        {
            return Some(format!("{name}{parameters}"));
        }
        Some(format!("{name} (line {})", symbol.name_start.line))
    }
}

fn is_getter(symbol: &Symbol) -> bool {
    symbol.flags.contains(Flags::GETTER)
}

/// An accessor that writes, but takes no more than the getter does, has no value to set.
fn role(symbol: &Symbol, getter: Option<&Symbol>) -> Option<&'static str> {
    if is_getter(symbol) {
        return Some("getter");
    }
    let parameters = |symbol| from_parameters(symbol)?.split(')').next();
    let deletes = getter.is_some_and(|getter| parameters(getter) == parameters(symbol));
    symbol.flags.contains(Flags::SETTER).then_some(if deletes { "deleter" } else { "setter" })
}

/// The signature of a function, from the first bracket after its name.
fn from_parameters(Symbol { name, signature, .. }: &Symbol) -> Option<&str> {
    let rest = &signature[signature.find(name.simple()).unwrap_or(0)..];
    Some(&rest[rest.find('(')?..]).filter(|_| name.kind.is_callable())
}
