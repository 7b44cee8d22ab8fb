//! From a syntax tree and its query's matches to declarations and [`Facts`].
//!
//! The passes run in this order: open the scopes, declare every binding, lower the expressions
//! that bindings and scopes hold, list the references, name the symbols, and hash the interface.
//! A file that serves one family of languages starts with its name.

mod bindings;
mod c_declarators;
mod declarations;
mod derived_methods;
mod documented_types;
mod expected;
mod expressions;
mod hidden_names;
mod indirect;
mod interface;
mod kotlin_names;
mod kotlin_uses;
mod lookup;
mod modules;
mod narrowing;
mod passings;
mod php_names;
mod python_quoted_types;
mod references;
mod roles;
mod routes;
mod ruby_messages;
mod ruby_names;
mod rust_items;
mod scopes;
mod sections;
mod swift_extensions;
mod targets;
mod values;
mod variables;
mod vocabulary;
mod wiring;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use declarations::Declaration;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use variables::{Variable, variables};
pub(crate) use vocabulary::{Capture, PROPERTIES};

use self::bindings::BindingSite;
use self::declarations::DraftSymbol;
use self::narrowing::Narrowing;
use self::php_names::ImportedName;
use self::roles::Roles;
use self::values::PendingValue;
use crate::facts::{BindingId, Expr, ExprId, Facts, NameId, ScopeId};
use crate::grammar::Grammar;
use crate::preprocessed::Preprocessed;
use crate::settings::Family;
use crate::text::LineIndex;
use crate::tree::{Node, NodeId};

struct Extractor<'r, 't> {
    grammar: &'t Grammar,
    family: Family,
    roles: &'r Roles<'t>,
    lines: &'r LineIndex,
    root: Node<'t>,
    facts: Facts,
    names: FxHashMap<Cow<'t, str>, NameId>,
    exprs: FxHashMap<Expr, ExprId>,
    /// By node: the scope that it stands in. A scope's own node stands in the one around it.
    scope_of: Vec<ScopeId>,
    /// By scope.
    scope_nodes: Vec<Node<'t>>,
    /// By node: its expression, once it is lowered.
    lowered: Vec<Option<ExprId>>,
    /// By node: whether it declares a name rather than using it.
    declares: Vec<bool>,
    depth: u32,
    /// By binding.
    sites: Vec<BindingSite<'t>>,
    pending: Vec<PendingValue<'t>>,
    /// For the value of each variable that has a declared type: that type.
    declared_types: FxHashMap<NodeId, ExprId>,
    /// A function can declare several.
    declared_results: FxHashMap<ScopeId, Vec<ExprId>>,
    /// In source order.
    visible: FxHashMap<(ScopeId, NameId), Vec<BindingId>>,
    /// Names that a scope takes from an outer one.
    outer_names: Vec<(ScopeId, NameId)>,
    /// Rust: those in which a name that no variable has is sought.
    item_scopes: FxHashSet<ScopeId>,
    /// PHP: the absolute name of each.
    imported_names: FxHashMap<ImportedName<'t>, NameId>,
    /// By the text of their subject.
    narrowings: FxHashMap<&'t str, Vec<Narrowing<'t>>>,
    drafts: Vec<DraftSymbol<'t>>,
    /// By their wrapper, which may hold thousands of declarations.
    suffixes: FxHashMap<NodeId, Vec<Node<'t>>>,
    /// For each sequenced member: its position, and the last one before it that has a value.
    sequences: FxHashMap<NodeId, (u32, Option<Node<'t>>)>,
    /// The names and sources in import statements, and what each refers to.
    import_sites: Vec<(NodeId, NameId, ExprId)>,
    /// The same for names in quoted types.
    quoted_sites: Vec<(NodeId, NameId, ExprId)>,
}

/// Runs the passes after which a name can be looked up.
fn with_bindings<'r, 't>(
    grammar: &'t Grammar,
    roles: &'r Roles<'t>,
    lines: &'r LineIndex,
    root: Node<'t>,
) -> Extractor<'r, 't> {
    let count = root.descendants().len();
    let mut extractor = Extractor {
        grammar,
        family: grammar.settings.family,
        roles,
        lines,
        root,
        facts: Facts { family: grammar.settings.family, ..Facts::default() },
        names: FxHashMap::default(),
        exprs: FxHashMap::default(),
        scope_of: Vec::with_capacity(count),
        scope_nodes: Vec::new(),
        lowered: vec![None; count],
        declares: vec![false; count],
        depth: 0,
        sites: Vec::new(),
        pending: Vec::new(),
        declared_types: FxHashMap::default(),
        declared_results: FxHashMap::default(),
        visible: FxHashMap::default(),
        outer_names: Vec::new(),
        item_scopes: FxHashSet::default(),
        imported_names: FxHashMap::default(),
        narrowings: FxHashMap::default(),
        drafts: Vec::new(),
        suffixes: FxHashMap::default(),
        sequences: FxHashMap::default(),
        import_sites: Vec::new(),
        quoted_sites: Vec::new(),
    };
    extractor.open_scopes();
    extractor.declare_bindings();
    extractor.find_rust_item_scopes();
    extractor.find_narrowings();
    extractor
}

/// Without a path, no framework is read.
pub(crate) fn extract<'t>(
    grammar: &'t Grammar,
    root: Node<'t>,
    errors: &[Range<u32>],
    lines: &LineIndex,
    preprocessed: &Preprocessed,
    path: Option<&str>,
) -> (Vec<Declaration<'t>>, Facts) {
    let roles = Roles::find(&grammar.extract, root);
    let mut extractor = with_bindings(grammar, &roles, lines, root);
    extractor.lower_bindings();
    extractor.add_bounds();
    extractor.describe_scopes();
    extractor.add_ruby_mixins();
    extractor.apply_documented_types();
    let wiring = path.and_then(|path| extractor.find_wiring(path));
    let mut declarations = extractor.name_symbols(path.map_or("", module_name), errors);
    for each in &mut declarations[1..] {
        each.position = each.position.or_else(|| preprocessed.later_branch_at(each.name_start));
    }
    if grammar.settings.family == Family::Ruby {
        extractor.list_ruby_messages();
    } else {
        extractor.list_references();
    }
    extractor.list_indirect_references();
    extractor.list_passings();
    extractor.list_hidden_references(&preprocessed.names);
    extractor.flag_unusual_bindings(preprocessed);
    extractor.share_uses_among_routes();
    extractor.finish_wiring(wiring);
    if grammar.settings.family == Family::Kotlin {
        extractor.finish_kotlin(path.map_or("", module_name));
    }
    let mut facts = extractor.facts;
    facts.index_members(matches!(grammar.settings.family, Family::Kotlin | Family::Rust));
    let (interface, of_passings) = interface::hash(&facts);
    facts.interface = interface;
    facts.passings.iter_mut().zip(of_passings).for_each(|(passings, hash)| passings.hash = hash);
    (declarations, facts)
}

impl<'t> Extractor<'_, 't> {
    fn intern(&mut self, name: &'t str) -> NameId {
        self.intern_text(Cow::Borrowed(name))
    }

    /// For a name that the source does not hold in one piece.
    fn spell(&mut self, name: &str) -> NameId {
        self.intern_text(Cow::Owned(name.to_owned()))
    }

    fn intern_text(&mut self, name: Cow<'t, str>) -> NameId {
        *self.names.entry(name).or_insert_with_key(|name| {
            self.facts.name_text.push_str(name);
            self.facts.name_ends.push(self.facts.name_text.len() as u32);
            NameId(self.facts.name_ends.len() as u32 - 1)
        })
    }

    /// Equal expressions share an id, so each is stored, and later resolved, once.
    fn add(&mut self, expr: Expr) -> ExprId {
        *self.exprs.entry(expr).or_insert_with_key(|expr| {
            self.facts.exprs.push(expr.clone());
            ExprId(self.facts.exprs.len() as u32 - 1)
        })
    }
}

/// The file's name without its extension.
fn module_name(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The text of a name, of a string without its quotes, or of a `:symbol` without its colon.
fn unquoted<'t>(node: Node<'t>) -> &'t str {
    if let Some(name) = node.text().strip_prefix(':').filter(|_| node.kind().ends_with("symbol")) {
        return name.trim_matches(['"', '\'']);
    }
    node.text().trim_matches(['"', '\'', '`'])
}
