//! Works out which declaration each reference means, from facts alone. `core` is what all
//! languages share, and `families` is what only some of them need. `wiring` and `linking` do the same
//! for what frameworks connect, such as routes and requests.
//!
//! It touches no disk and no SQL: an [`Index`] supplies the facts and [`Rules`] say how a language
//! finds its modules. Each file is resolved from a clean slate, and everything it asked of the
//! index is recorded. So its edges do not depend on the order of work, and stay right until one of
//! those answers changes: that is why an updated graph equals a cold one.

mod core;
mod families;
mod linking;
mod wiring;

use self::core::budget::Budget;
pub use self::core::digests::Digests;
pub use self::core::field_uses::NameUse;
pub use self::core::index::{FileId, Index, Key, Lookup};
pub use self::core::namespaces::full_name;
pub use self::core::provides::{interface_method_key, provided_keys};
pub use self::core::resolution::{
    Edge, EdgeKind, Fit, ImportRecord, LooseCall, Origin, Resolution, Role, SymbolRef,
};
pub use self::core::rules::{Company, Language, Module, Rules, ViewName};
use self::core::{Resolver, edges, field_uses};
pub use self::linking::{AllWires, Endpoint, Links, Unlisted, endpoints, link, unlisted};
pub use self::wiring::wires::{Guard, Wires};

pub fn resolve_file(file: FileId, language: Language, index: &dyn Index) -> Resolution {
    let budget = Budget::default();
    let lookup = Lookup::new(index, language, Some(&budget));
    edges::resolve(&mut Resolver::new(file, language, lookup), &budget)
}

/// The file's uses of some names that fields have. There are none if that would take too long.
pub fn uses_of_names(
    file: FileId,
    language: Language,
    index: &dyn Index,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<NameUse> {
    let (budget, mut found) = (Budget::default(), Vec::new());
    let mut resolver = Resolver::new(file, language, Lookup::new(index, language, Some(&budget)));
    budget.allow(|| found = field_uses::find(&mut resolver, is_wanted));
    found
}
