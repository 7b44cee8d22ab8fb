//! Works out which declaration each reference means, from facts alone.
//!
//! It knows no disk, no SQL and no language: an [`Index`] supplies the facts and [`Rules`] say how
//! a language finds its modules. Each file is resolved from a clean slate, and everything it asked
//! of the index is recorded. So its edges do not depend on the order of work, and stay right until
//! one of those answers changes: that is why an updated graph equals a cold one.

mod absolute_names;
mod arity;
mod budget;
mod callees;
mod calls;
mod constness;
mod context;
mod conversions;
mod edges;
mod enclosing;
mod evaluate;
mod extensions;
mod generics;
mod guess;
mod hierarchy;
mod impl_calls;
mod impl_values;
mod impls;
mod import_records;
mod includes;
mod index;
mod inherited;
mod item_paths;
mod items;
mod lineage;
mod linked_relations;
mod linking;
mod loose;
mod members;
mod names;
mod namespaces;
mod narrowing;
mod objects;
mod overloads;
mod parts;
mod provides;
mod resolution;
mod rules;
mod structural;
mod targets;
mod ty;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::Settings;
use shadowgraph_syntax::facts::{BindingId, ExprId, Facts, ImportId, ScopeId};

use self::budget::Budget;
pub use self::index::{FileId, Index, Key, Lookup};
pub use self::namespaces::full_name;
pub use self::provides::provided_keys;
pub use self::resolution::{
    Edge, EdgeKind, ImportRecord, LooseCall, Origin, Resolution, SymbolRef,
};
pub use self::rules::{Company, Language, Module, Rules};
use self::ty::{In, Ty};

pub fn resolve_file(file: FileId, language: Language, index: &dyn Index) -> Resolution {
    let budget = Budget::default();
    let resolver = Resolver {
        lookup: Lookup::new(index, language, &budget),
        rules: language.rules,
        settings: language.settings,
        origin: file,
        evaluated: FxHashMap::default(),
        meanings: FxHashMap::default(),
        callees: FxHashMap::default(),
        modules: FxHashMap::default(),
        open_imports: FxHashMap::default(),
        ambient: FxHashMap::default(),
        twinned: FxHashMap::default(),
        namesake_parts: FxHashMap::default(),
        blocks: FxHashMap::default(),
        lineages: FxHashMap::default(),
        guesses: FxHashMap::default(),
        companies: RefCell::default(),
        open_lookups: Vec::new(),
        included: FxHashMap::default(),
        open_namespaces: Vec::new(),
        depth: 0,
    };
    resolver.resolve(&budget)
}

struct Resolver<'a> {
    lookup: Lookup<'a>,
    rules: &'a dyn Rules,
    settings: &'a Settings,
    /// The file being resolved.
    origin: FileId,
    /// While an entry is being worked out it holds "unknown", which is what ends cycles.
    evaluated: FxHashMap<(In<ExprId>, Mode), Ty>,
    meanings: FxHashMap<(In<ExprId>, Mode), names::Meanings>,
    callees: FxHashMap<In<ExprId>, names::Meanings>,
    modules: FxHashMap<(FileId, &'a str), Module>,
    open_imports: FxHashMap<FileId, Rc<[(ImportId, Module)]>>,
    ambient: FxHashMap<FileId, Rc<[Module]>>,
    twinned: FxHashMap<In<ScopeId>, bool>,
    namesake_parts: FxHashMap<In<ScopeId>, Vec<ty::Applied>>,
    /// By the simple name of the type that they add to.
    blocks: FxHashMap<String, Rc<[In<ScopeId>]>>,
    lineages: FxHashMap<In<ScopeId>, lineage::Lineage>,
    guesses: FxHashMap<&'a str, Option<In<BindingId>>>,
    /// How each file stands to the origin.
    companies: RefCell<FxHashMap<FileId, Company>>,
    /// The module members being sought, since modules can re-export one another.
    open_lookups: Vec<(FileId, &'a str)>,
    included: FxHashMap<FileId, includes::Included>,
    /// The same for namespaces that are opened into one another.
    open_namespaces: Vec<(In<ExprId>, &'a str)>,
    depth: u32,
}

/// How an expression is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    /// As a value, whose type is wanted.
    Value,
    /// As a type.
    Type,
    /// As what a call runs, where there are overloads. Only names and members are read so.
    Callee,
}

/// Inference that nests deeper than this gives up, with the stack that the engine provides intact.
const MAX_DEPTH: u32 = 200;

impl<'a> Resolver<'a> {
    fn facts(&self, file: FileId) -> &'a Facts {
        self.lookup.facts(file)
    }

    fn get<T>(&self, item: In<T>) -> &'a <Facts as std::ops::Index<T>>::Output
    where
        Facts: std::ops::Index<T>,
    {
        &self.facts(item.file)[item.id]
    }

    /// Runs `work` one level deeper, or gives the default at the limit.
    fn deeper<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth >= MAX_DEPTH {
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}
