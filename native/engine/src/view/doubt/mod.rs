//! Which blind spots could matter to a symbol: the one place that says what the graph cannot see.
//!
//! A blind spot matters only if it mentions the symbol's name as a whole word.

pub mod accounting;
pub mod aliases;
pub mod escapes;
mod imports;
pub mod mentions;
pub mod namesakes;
pub mod occurrences;
pub mod outside;
pub mod spelt_imports;
pub mod unread;
pub mod unread_texts;
mod views;
mod vocabularies;
mod wording;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_graph::{Reached, SymbolId, TOP_LEVEL};
use shadowgraph_languages::unread::UnreadLanguage;
use shadowgraph_syntax::SymbolKind;

pub use self::mentions::{Finder, words};
use super::View;
use super::field_uses::FieldUses;
use super::interfaces::fitted_by;
use super::suites::is_runnable;
use super::symbols::SymbolVersion;
use crate::Result;
use crate::api::{BlindSpot, Doubt, DoubtKind};

/// A dependent with a shorter name, or a generated one, would be found everywhere.
const MIN_INDIRECT_NAME: usize = 3;

/// A search for dependents, whose answer is in question.
#[derive(Default)]
pub struct Inquiry<'i> {
    /// What was asked about.
    pub starts: &'i [SymbolId],
    /// Symbols that a change took away, and that unseen code may still name.
    pub gone: &'i [SymbolVersion],
    /// Fields that were asked about.
    pub fields: &'i [FieldUses],
    /// What the walk found, and how deep it went. What it passed through is in question too.
    pub reached: &'i [Reached],
    pub depth: u32,
    /// Leaves out the blind spots that are in tests.
    pub hide_tests: bool,
    /// For an editor, which cannot wait for git to search what a sparse checkout leaves out.
    pub is_hurried: bool,
}

/// What the sentences call the starts.
#[derive(Clone, Copy)]
pub enum Topic {
    Target,
    Change,
}

/// A symbol whose users are sought.
struct Subject {
    version: SymbolVersion,
    /// None for a field, and for one that is gone.
    id: Option<SymbolId>,
    is_direct: bool,
}

/// The subjects by the name that other code has for them, the direct ones first.
type Names<'s> = FxHashMap<&'s str, Vec<&'s Subject>>;

/// Empty if there is nothing to doubt. Each kind lists at most `limit` places.
pub fn doubts(view: &View, inquiry: &Inquiry, topic: Topic, limit: usize) -> Result<Vec<Doubt>> {
    let subjects = subjects(view, inquiry)?;
    if subjects.is_empty() {
        return Ok(Vec::new());
    }
    let names = by_name(view, &subjects)?;
    let unknown = [
        unknown_calls(view, inquiry, &with_unspelt(view, &names, &subjects))?,
        calls_of_interfaces(view, inquiry, &subjects)?,
        stray_requests(view, inquiry, &subjects)?,
    ];
    let kinds = [
        (DoubtKind::UnreadCode, unread::blind_spots(view, inquiry, &names)?),
        (DoubtKind::UnknownCall, unknown.concat()),
        (DoubtKind::UnknownImport, imports::blind_spots(view, &names)?),
        (DoubtKind::OutsideCaller, outside::blind_spots(view, &subjects)?),
    ];
    let mut doubts = Vec::new();
    for (kind, mut places) in kinds {
        let of_fields = inquiry.fields.iter().flat_map(|field| &field.blind_spots);
        places.extend(of_fields.filter(|(own, _)| *own == kind).map(|(_, spot)| spot.clone()));
        let is_hidden = |it: &BlindSpot| view.project.config.tests.cover(&it.file);
        places.retain(|place| !(inquiry.hide_tests && is_hidden(place)));
        places.sort_by_cached_key(|it| (!it.direct, it.file.clone(), it.line, it.name.clone()));
        doubts.extend((!places.is_empty()).then(|| wording::describe(kind, places, topic, limit)));
    }
    Ok(doubts)
}

/// How many calls with no known target have the symbol's own name.
pub fn unresolved_calls(view: &View, id: SymbolId) -> Result<u32> {
    if id.is_top_level() {
        return Ok(0);
    }
    let table = view.table_of(id)?;
    let (symbol, mut count) = (&table.symbols[id.index()], 0);
    for (caller, _) in view.graph.unresolved_uses(symbol.name.simple(), symbol.is_accessor())? {
        count += u32::from(view.family(view.path_of(caller.file())?) == view.family(&table.path));
    }
    Ok(count)
}

/// Those of the symbols whose names stand in a template that is not read.
pub fn named_by_templates(view: &View, ids: &[SymbolId]) -> Result<Vec<SymbolId>> {
    let inquiry = Inquiry { starts: ids, is_hurried: true, ..Inquiry::default() };
    let subjects = subjects(view, &inquiry)?;
    let names = by_name(view, &subjects)?;
    let mut spots = unread::blind_spots(view, &inquiry, &names)?;
    spots.retain(|spot| UnreadLanguage::of(&spot.file).is_some_and(UnreadLanguage::is_template));
    let named: BTreeSet<&str> = spots.iter().filter_map(|spot| spot.name.as_deref()).collect();
    let subjects = named.into_iter().filter_map(|name| names.get(name)).flatten();
    Ok(subjects.filter_map(|subject| subject.id).collect())
}

fn by_name<'s>(view: &View, subjects: &'s [Subject]) -> Result<Names<'s>> {
    let mut names = Names::default();
    for subject in subjects {
        if let Some(name) = subject.name(view)? {
            names.entry(name).or_default().push(subject);
        }
    }
    Ok(names)
}

/// Adds the names under which operators and constructors are listed where their type is not known.
fn with_unspelt<'s>(view: &View, names: &Names<'s>, subjects: &'s [Subject]) -> Names<'s> {
    let mut all = names.clone();
    for subject in subjects.iter().filter(|it| it.is_direct) {
        let name = subject.version.symbol().name.simple();
        if view.runs_unspelt(&subject.version.table, subject.version.index)
            && !names.contains_key(name)
        {
            all.entry(name).or_default().push(subject);
        }
    }
    all
}

/// Only a runner calls a test, and what calls the rest of a suite is in the suite.
fn subjects(view: &View, inquiry: &Inquiry) -> Result<Vec<Subject>> {
    let gone = inquiry.gone.iter().filter(|it| !view.is_test_in(&it.table, it.index)).cloned();
    let gone = gone.chain(inquiry.fields.iter().map(|uses| uses.field.clone()));
    let mut subjects: Vec<_> =
        gone.map(|version| Subject { version, id: None, is_direct: true }).collect();
    let passed = inquiry.reached.iter().filter(|each| each.distance < inquiry.depth);
    let starts = inquiry.starts.iter().map(|&id| (id, true));
    for (id, is_direct) in starts.chain(passed.map(|each| (each.symbol, false))) {
        if !view.is_test(id)? || is_direct && !id.is_top_level() && !is_runnable(view, id)? {
            let version = SymbolVersion { table: view.table_of(id)?, index: id.index() };
            subjects.push(Subject { version, id: Some(id), is_direct });
        }
    }
    Ok(subjects)
}

fn unknown_calls(view: &View, inquiry: &Inquiry, names: &Names) -> Result<Vec<BlindSpot>> {
    let reached = inquiry.reached.iter().map(|each| each.symbol);
    let known: FxHashSet<SymbolId> = reached.chain(inquiry.starts.iter().copied()).collect();
    let mut spots = Vec::new();
    for (name, subjects) in names {
        let has_accessor = subjects.iter().any(|it| it.version.symbol().is_accessor());
        let calls = view.graph.unresolved_uses(name, has_accessor)?;
        // A call can be unresolved and still have an edge, which the answer shows.
        let mut guessed = FxHashSet::default();
        for id in subjects.iter().filter(|_| !calls.is_empty()).filter_map(|it| it.id) {
            let uses = view.graph.uses_of(id)?.into_iter();
            guessed.extend(uses.map(|edge| (edge.source, edge.at.line)));
        }
        for (caller, line) in calls.into_iter().filter(|call| !guessed.contains(call)) {
            let path = view.path_of(caller.file())?;
            let Some(subject) = subjects.iter().find(|it| it.family(view) == view.family(path))
            else {
                continue;
            };
            // A second way to a dependent that is known already would add nothing.
            if subject.is_direct || !known.contains(&caller) {
                let reason = "the target of this call is not known";
                spots.push(subject.spot(name, path.as_str(), line, reason));
            }
        }
    }
    Ok(spots)
}

fn calls_of_interfaces(
    view: &View,
    inquiry: &Inquiry,
    subjects: &[Subject],
) -> Result<Vec<BlindSpot>> {
    let known: FxHashSet<SymbolId> = inquiry.reached.iter().map(|each| each.symbol).collect();
    let (mut seen, mut spots) = (FxHashSet::default(), Vec::new());
    for (subject, id) in subjects.iter().filter_map(|it| Some((it, it.id?))) {
        for declared in fitted_by(view, id)?.into_iter().filter(|it| seen.insert(*it)) {
            let table = view.table_of(declared)?;
            let name = &table.symbols[declared.index()].name;
            let reason =
                format!("it goes through {}, which this method may stand for", name.qualified);
            for edge in view.graph.uses_of(declared)?.into_iter().filter(|it| it.dispatches) {
                let path = view.path_of(edge.source.file())?.as_str();
                let is_new = subject.is_direct || !known.contains(&edge.source);
                spots.extend(
                    is_new.then(|| subject.spot(name.simple(), path, edge.at.line, &reason)),
                );
            }
        }
    }
    Ok(spots)
}

/// A request whose address is not known names nothing, so it may be for any.
fn stray_requests(view: &View, inquiry: &Inquiry, subjects: &[Subject]) -> Result<Vec<BlindSpot>> {
    let route = subjects.iter().find(|it| it.version.symbol().name.kind == SymbolKind::Route);
    let Some(route) = route else { return Ok(Vec::new()) };
    let known: FxHashSet<SymbolId> = inquiry.reached.iter().map(|each| each.symbol).collect();
    let mut spots = Vec::new();
    for (source, line) in view.graph.stray_requests(false)? {
        let (file, reason) =
            (view.path_of(source.file())?, "the address of this request is not known");
        let spot = BlindSpot { name: None, ..route.spot("", file.as_str(), line, reason) };
        spots.extend((!known.contains(&source)).then_some(spot));
    }
    Ok(spots)
}

impl Subject {
    /// A constructor goes by its class, and a top level by its file. A local has no name outside.
    fn name(&self, view: &View) -> Result<Option<&str>> {
        let SymbolVersion { table, index } = &self.version;
        let (symbol, kind) = (self.version.symbol(), self.version.symbol().name.kind);
        let around = table.symbols[symbol.parent as usize].name.kind;
        let is_local = around.is_callable() || around == SymbolKind::Test;
        let name = match symbol.name.simple() {
            _ if *index == TOP_LEVEL => self.is_direct.then(|| table.path.split().1),
            _ if kind == SymbolKind::Route => None,
            _ if is_local && kind != SymbolKind::Method || kind == SymbolKind::Namespace => None,
            _ if view.is_constructor(table, *index)? => symbol.name.owner(),
            name => Some(name),
        };
        let is_telling = |name: &&str| {
            self.is_direct || name.len() >= MIN_INDIRECT_NAME && !view.is_generated(&table.path)
        };
        Ok(name.filter(|name| name.contains(char::is_alphanumeric)).filter(is_telling))
    }

    fn family(&self, view: &View) -> Option<&'static str> {
        view.family(&self.version.table.path)
    }

    fn spot(&self, name: &str, file: &str, line: u32, reason: impl ToString) -> BlindSpot {
        BlindSpot {
            file: file.to_owned(),
            line: Some(line),
            name: Some(name.to_owned()),
            direct: self.is_direct,
            reason: reason.to_string(),
        }
    }
}
