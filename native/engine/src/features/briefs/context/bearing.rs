//! Which notes bear on a target, and how.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use shadowgraph_graph::{SymbolId, TOP_LEVEL};
use shadowgraph_notes::{Kind, Place, RepoPath, Rule};

use crate::Result;
use crate::api::Relation;
use crate::base::glob::Glob;
use crate::notes::Notes;
use crate::notes::anchors::placement::{PlacedNote, Placement};
use crate::notes::anchors::vicinity::Vicinity;
use crate::notes::anchors::{active_notes_in, placed_notes};
use crate::notes::store::StoredNote;
use crate::view::counterparts::{counterpart_places, counterparts_of, holders_of};
use crate::view::members::with_members;
use crate::view::target::Target;
use crate::view::{Table, View};

pub type Bearing<'p, 'n> = (Relation, &'p PlacedNote<'n>);

pub struct Surroundings {
    place: Place,
    /// Those of a symbol or a part.
    lines: Option<RangeInclusive<u32>>,
    /// Where else a symbol is declared.
    counterparts: Vec<Place>,
    /// For a file, these two have only what other files declare of its symbols.
    members: FxHashSet<Place>,
    enclosing: FxHashSet<Place>,
    /// The target's file, or those in its folder.
    files: Vec<RepoPath>,
}

impl Surroundings {
    pub fn new(view: &View, target: &Target, members: &[SymbolId]) -> Result<Self> {
        let place = target.place();
        let files = match (target, view.listing) {
            (Target::Folder(path), Some(listing)) => listing.within(path).to_vec(),
            _ => vec![place.path().clone()],
        };
        let (mut inside, mut around) = (FxHashSet::default(), FxHashSet::default());
        let held = match target {
            Target::Symbol(table, index) => {
                around.extend(enclosing(view, table, *index)?);
                for &member in members {
                    inside.insert(view.place_of(member)?);
                }
                members.get(..1).unwrap_or_default()
            }
            Target::File(_) => members,
            Target::Folder(_) => &[],
        };
        for &member in held {
            for other in counterparts_of(view, member)? {
                inside.insert(view.place_of(other)?);
            }
            for holder in holders_of(view, member)? {
                around.insert(view.place_of(holder)?);
            }
        }
        let counterparts = counterpart_places(view, &place)?;
        Ok(Self {
            place,
            lines: lines_of(target),
            counterparts,
            members: inside,
            enclosing: around,
            files,
        })
    }

    /// The notes that may bear on the target or be on its `neighbours`, among others.
    pub fn place<'n>(
        &self,
        view: &View,
        notes: &'n Notes,
        neighbours: impl Iterator<Item = SymbolId>,
    ) -> Result<Vec<PlacedNote<'n>>> {
        let own = self.place.path();
        if own.is_root() {
            return placed_notes(view, notes);
        }
        let mut vicinity = Vicinity::of(view, notes, neighbours)?;
        let elsewhere = self.counterparts.iter().chain(&self.members).chain(&self.enclosing);
        vicinity.add(elsewhere.map(Place::path).chain(&self.files).chain([own]));
        active_notes_in(view, notes, &vicinity, |StoredNote { record, .. }| {
            record.anchors.is_empty()
                || record.anchors.iter().any(|anchor| own.holds(anchor.place.path().as_str()))
                || record.checks.iter().any(|check| !check.rule.scope.is_empty())
        })
    }

    /// Nearest first, and then the latest.
    pub fn select<'p, 'n>(&self, notes: &'p [PlacedNote<'n>]) -> Vec<Bearing<'p, 'n>> {
        let mut bearing: Vec<_> =
            notes.iter().rev().filter_map(|note| Some((self.nearness(note)?, note))).collect();
        bearing.sort_by_key(|(nearness, _)| *nearness);
        bearing.into_iter().map(|((relation, _), note)| (relation, note)).collect()
    }

    /// Of two folders around the target, the one with the longer path is nearer.
    fn nearness(&self, placed: &PlacedNote) -> Option<(Relation, Reverse<usize>)> {
        let record = &placed.note.record;
        let anchored = placed.anchors.iter().filter_map(|anchor| {
            let relation = self.relation(&anchor.place).or_else(|| self.overlap(anchor))?;
            let length = anchor.place.path().as_str().len();
            Some((relation, Reverse(if relation == Relation::Folder { length } else { 0 })))
        });
        let rules = || record.checks.iter().map(|check| &check.rule);
        let is_general = placed.anchors.is_empty();
        let unanchored = if is_general && self.place.path().is_root() {
            Some(Relation::Own)
        } else if rules().any(|rule| !rule.scope.is_empty() && self.is_covered_by(rule)) {
            Some(Relation::Scope)
        } else {
            let binds = || record.checks.is_empty() || rules().any(|rule| self.is_covered_by(rule));
            (is_general && record.kind == Kind::Constraint && binds())
                .then_some(Relation::Workspace)
        };
        anchored.chain(unanchored.map(|relation| (relation, Reverse(0)))).min()
    }

    fn relation(&self, anchor: &Place) -> Option<Relation> {
        let (own, other) = (self.place.path(), anchor.path());
        Some(match anchor {
            _ if *anchor == self.place || self.counterparts.contains(anchor) => Relation::Own,
            _ if self.members.contains(anchor) => Relation::Inside,
            _ if self.place.symbol().is_none() && own.holds(other.as_str()) => Relation::Inside,
            _ if self.enclosing.contains(anchor) => Relation::Enclosing,
            Place::File(_) if own == other => Relation::File,
            Place::Folder(_) if other.holds(own.as_str()) => Relation::Folder,
            _ => return None,
        })
    }

    /// Parts are not in the graph, so their lines say what they are inside of.
    fn overlap(&self, anchor: &Placement) -> Option<Relation> {
        let (own, other) = (self.lines.as_ref()?, lines_of(anchor.target.as_ref()?)?);
        let overlaps = self.place.part().or(anchor.place.part()).is_some()
            && self.place.path() == anchor.place.path()
            && own.start() <= other.end()
            && other.start() <= own.end();
        let is_inside = own.contains(other.start()) && own.contains(other.end());
        overlaps.then_some(if is_inside { Relation::Inside } else { Relation::Enclosing })
    }

    fn is_covered_by(&self, rule: &Rule) -> bool {
        let [scope, except] = [&rule.scope, &rule.except]
            .map(|globs| Vec::from_iter(globs.iter().filter_map(|glob| Glob::new(glob).ok())));
        self.files.iter().any(|file| {
            let covers = |glob: &Glob| glob.covers(file.as_str());
            (rule.scope.is_empty() || scope.iter().any(covers)) && !except.iter().any(covers)
        })
    }
}

fn lines_of(target: &Target) -> Option<RangeInclusive<u32>> {
    if let Target::Symbol(table, index) = target { Some(table.lines_of(*index)) } else { None }
}

/// What the symbol is declared in; for a method that stands apart from its type, that type.
fn enclosing(view: &View, table: &Table, index: usize) -> Result<Vec<Place>> {
    let parent =
        |&index: &usize| (index != TOP_LEVEL).then(|| table.symbols[index].parent as usize);
    let chain: Vec<usize> =
        std::iter::successors(Some(index), parent).filter(|&index| index != TOP_LEVEL).collect();
    let mut places: Vec<Place> = chain.iter().skip(1).map(|&index| table.place(index)).collect();
    let Some(owner) = chain.last().and_then(|&index| table.symbols[index].name.owner()) else {
        return Ok(places);
    };
    for (path, file) in view.files.iter().filter(|(path, _)| path.split().0 == table.path.split().0)
    {
        let Some(other) = view.table(path)? else { continue };
        let is_owner = |symbol: &shadowgraph_syntax::Symbol| {
            symbol.name.kind.is_type() && symbol.name.qualified == owner
        };
        if let Some(found) = other.symbols.iter().position(is_owner) {
            let methods = with_members(view, SymbolId::new(file.id, found))?;
            let method = view.symbol_id(&table.place(chain[chain.len() - 1]))?;
            places.extend(method.filter(|id| methods.contains(id)).map(|_| other.place(found)));
        }
    }
    Ok(places)
}
