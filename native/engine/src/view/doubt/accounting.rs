//! Accounts for each mention of a name in the code that was read. A comment, a string, a
//! declaration and a local variable are settled here. The rest stay open, with what the graph knows
//! of each, since only the asker can say whether that rules out what it seeks.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{SymbolId, TOP_LEVEL, Use};
use shadowgraph_notes::RepoPath;
use shadowgraph_resolve::{FileId, LooseCall};
use shadowgraph_syntax::facts::{DEFAULT_EXPORT, Expr, Facts, Import, Reference, Usage};
use shadowgraph_syntax::text::Position;
use shadowgraph_syntax::{MentionSettings, Occurrence, Role};

use super::occurrences::occurrences;
use super::words;
use crate::Result;
use crate::view::decoded::{DecodedFacts, import_behind};
use crate::view::interfaces::is_of_structural_interface;
use crate::view::{Table, View};

pub struct OpenMention {
    /// The symbol that it stands in.
    pub symbol: SymbolId,
    pub site: Occurrence,
    pub form: Form,
    pub meaning: Meaning,
    /// Where its edges lead, likely ones included.
    pub targets: Vec<SymbolId>,
    /// For a name that an import binds: the last word of what that takes.
    pub imported: Option<String>,
    /// The same for what it is a member of. One import may be the fallback for another.
    pub imported_receivers: Vec<String>,
    /// Whether its file declares something of that name, such as a field.
    pub has_namesake: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Bare,
    Member,
    /// A string by which code may look the name up.
    ByName,
    /// A string that names something to load.
    Loaded,
    /// It stands where nothing is called: in a type, or in a test of a value's class.
    Inert,
}

#[derive(PartialEq)]
pub enum Meaning {
    /// One of its targets, for certain.
    Declared,
    /// As [`LooseCall::name`] gives it.
    Library(String),
    /// Resolution could not tell, or only guessed.
    Unknown,
    /// Resolution found no function there, and kept nothing.
    Data,
    /// Resolution never saw it.
    Unseen,
}

/// What the graph has on one file.
struct Ledger<'f> {
    file: FileId,
    table: &'f Table,
    facts: &'f Facts,
    settings: &'f MentionSettings,
    declarations: FxHashSet<Position>,
    names: FxHashSet<&'f str>,
    references: FxHashMap<Position, &'f Reference>,
    edges: FxHashMap<Position, Vec<Use>>,
    loose: FxHashMap<Position, Vec<LooseCall>>,
}

/// In the order of the paths, and then of the text.
pub fn open_mentions(
    view: &View,
    decoded: &DecodedFacts,
    paths: &[&RepoPath],
    words: &[&str],
) -> Result<Vec<OpenMention>> {
    let mut open = Vec::new();
    for (path, sites) in paths.iter().zip(occurrences(view, paths, words)?) {
        let file = view.files.at(path.as_str()).filter(|it| !sites.is_empty() && !it.unresolved);
        let Some((file, settings)) = file.zip(view.settings(path)?) else { continue };
        let table = view.table_of(SymbolId::new(file.id, TOP_LEVEL))?;
        let facts = decoded.of(view, file.id)?;
        let ledger = Ledger::new(view, (file.id, &table, &facts), &settings.mentions)?;
        open.extend(sites.iter().filter_map(|site| ledger.account_for(site)));
    }
    Ok(open)
}

impl OpenMention {
    /// Whether it is a method of an interface that a class can fit without saying so, and that no
    /// class is known to fit.
    pub fn is_of_open_interface(&self, view: &View) -> Result<bool> {
        for &id in &self.targets {
            if is_of_structural_interface(view, id)? && view.graph.relations_to(id)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl<'f> Ledger<'f> {
    fn new(
        view: &View,
        (file, table, facts): (FileId, &'f Table, &'f Facts),
        settings: &'f MentionSettings,
    ) -> Result<Self> {
        let (mut edges, mut loose) = (FxHashMap::default(), FxHashMap::default());
        for edge in view.graph.uses_in(file)? {
            edges.entry(edge.at).or_insert_with(Vec::new).push(edge);
        }
        let reads = facts.references.iter().filter(|it| it.usage == Usage::Value);
        let reads = FxHashSet::from_iter(reads.filter(|_| facts.family.is_jvm()).map(|it| it.at));
        // The accessor behind a library's property says nothing more of the word that is written.
        let is_accessor =
            |it: &LooseCall| it.external && !it.is_handed_on && reads.contains(&it.at);
        for call in view.graph.loose_calls_in(file)?.into_iter().filter(|it| !is_accessor(it)) {
            loose.entry(call.at).or_insert_with(Vec::new).push(call);
        }
        let written = facts.references.iter().filter(|each| each.usage != Usage::Implied);
        Ok(Self {
            declarations: table.symbols[1..].iter().map(|symbol| symbol.name_start).collect(),
            names: facts.bindings.iter().map(|binding| facts.name(binding.name)).collect(),
            references: written.map(|reference| (reference.at, reference)).collect(),
            file,
            table,
            facts,
            settings,
            edges,
            loose,
        })
    }

    /// None if that settles it.
    fn account_for(&self, site: &Occurrence) -> Option<OpenMention> {
        let reference = self.references.get(&site.at).copied();
        let import = reference.and_then(|it| import_behind(self.facts, it.expr));
        let index = reference.map(|it| it.within.0 as usize);
        let index = index.or_else(|| self.table.symbol_at(site.at)).unwrap_or(TOP_LEVEL);
        let has_namesake = self.names.contains(site.word.as_str());
        let form = match (&site.role, reference) {
            (Role::Quoted(_), _) if self.settings.loads.is_in(&site.before) => Form::Loaded,
            (Role::Quoted(text), _) => {
                let is_selected = self.settings.selects.is_in(&site.before);
                let is_whole = text.trim_end_matches(':').rsplit(['.', ':', '\\', '@']).next()
                    == Some(&site.word);
                (is_whole
                    && (is_selected
                        || [&site.before, &site.after]
                            .iter()
                            .any(|it| self.settings.reflects.is_in(it))))
                .then_some(Form::ByName)?
            }
            (_, Some(it)) if it.usage == Usage::Import => return None,
            (_, Some(it))
                if matches!(it.usage, Usage::Type | Usage::Extends | Usage::Implements) =>
            {
                Form::Inert
            }
            _ if site.is_in_type => Form::Inert,
            _ if !site.is_called() && self.settings.inspects.is_in(&site.before) => Form::Inert,
            // A pattern both declares a name and reads a member.
            (Role::Member(receiver), _) if receiver.is_empty() => Form::Member,
            (_, None) if self.declarations.contains(&site.at) => return None,
            (Role::Member(_), _) => Form::Member,
            (_, None) if !site.is_unparsed && (has_namesake || is_label(site)) => return None,
            _ => Form::Bare,
        };
        let edges = self.edges.get(&site.at).map_or(&[][..], Vec::as_slice);
        let is_settled = edges.iter().any(|edge| edge.exact)
            && reference.is_some_and(|it| self.is_on_own_object(it));
        let loose = self.loose.get(&site.at).filter(|_| !is_settled).map_or(&[][..], Vec::as_slice);
        let library = loose.iter().find(|call| call.external).map(|call| call.name.clone());
        let is_local = |it: &Reference| {
            let is_bare = form == Form::Bare && import.is_none();
            is_bare
                && !matches!(self.facts[it.expr], Expr::Free { .. } | Expr::Method(_))
                && has_namesake
        };
        let meaning = match library {
            Some(name) if !name.starts_with('.') || name[1..].contains('.') => {
                Meaning::Library(name)
            }
            _ if !loose.is_empty() && edges.is_empty() && reference.is_some_and(is_local) => {
                return None;
            }
            Some(name) if loose.len() == 1 && edges.is_empty() => Meaning::Library(name),
            _ if !loose.is_empty() || edges.iter().any(|edge| !edge.exact) => Meaning::Unknown,
            _ if !edges.is_empty() => Meaning::Declared,
            _ if reference.is_some_and(is_local) => return None,
            _ if reference.is_some() => Meaning::Data,
            _ => Meaning::Unseen,
        };
        let binds_receiver = |import: &&Import| {
            let alias = import.alias.map(|alias| self.facts.name(alias));
            matches!(&site.role, Role::Member(receiver) if alias == Some(receiver))
        };
        let receivers = self.facts.imports.iter().filter(binds_receiver);
        let receivers = BTreeSet::from_iter(receivers.filter_map(|import| self.taken_by(import)));
        Some(OpenMention {
            symbol: SymbolId::new(self.file, index),
            site: site.clone(),
            targets: edges.iter().map(|edge| edge.target).collect(),
            imported: import.and_then(|it| self.taken_by(it)),
            imported_receivers: receivers.into_iter().collect(),
            form,
            meaning,
            has_namesake,
        })
    }

    /// Resolution allows that a method's receiver is of any class, but here its own class will do.
    fn is_on_own_object(&self, member: &Reference) -> bool {
        let facts = self.facts;
        let Expr::Member { object, .. } = facts[member.expr] else { return false };
        let Expr::Bound(bindings) = &facts[object] else { return false };
        let mut values = bindings.iter().filter_map(|&binding| facts[binding].value);
        values.any(|value| matches!(facts[value], Expr::This(_) | Expr::ClassOf(_)))
    }

    fn taken_by(&self, import: &Import) -> Option<String> {
        let item = import.item.map(|item| self.facts.name(item)).filter(|it| *it != DEFAULT_EXPORT);
        words(item.unwrap_or(self.facts.name(import.specifier))).next_back().map(str::to_owned)
    }
}

/// A key, a named argument or the target of an assignment.
fn is_label(site: &Occurrence) -> bool {
    let after = site.after.trim_start_matches([' ', '?']);
    after.starts_with([':', '=']) && !after.starts_with("::") && !after.starts_with("==")
}
