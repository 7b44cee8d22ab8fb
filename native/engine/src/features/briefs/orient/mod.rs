//! A brief of the whole workspace, for someone who is new to it.

mod application;
mod areas;
mod asides;
mod description;
mod entry_points;
mod manifests;
mod reach;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use shadowgraph_notes::{Kind, Place, RepoPath};

use self::application::describe_application;
use self::areas::main_areas;
use self::description::describe_project;
use self::entry_points::find_entry_points;
use self::reach::{Reach, find_landmarks, widest_used};
use crate::api::{HotSpot, IndexState, LanguageCount, Note, Orientation, State, Status};
use crate::base::limit::limit_or;
use crate::base::time;
use crate::features::health::{language_counts, note_counts};
use crate::notes::Notes;
use crate::notes::anchors::all_placed_notes;
use crate::notes::anchors::placement::PlacedNote;
use crate::notes::attention::concerns::assess;
use crate::notes::attention::review_order;
use crate::notes::sessions::last_session;
use crate::project::shadow_folder::SHADOW;
use crate::view::View;
use crate::{Result, index};

const DEFAULT_PACKAGES: usize = 8;
const DEFAULT_SYMBOLS: usize = 5;
const DEFAULT_NOTES: usize = 3;

pub fn orient(view: &View, notes: &Notes, limit: Option<u32>) -> Result<Orientation> {
    let everything = RepoPath::default();
    let placed = all_placed_notes(view, notes)?;
    let active = || placed.iter().filter(|each| each.note.state() == State::Active);
    let mut constraints: Vec<_> =
        active().rev().filter(|each| each.note.record.kind == Kind::Constraint).collect();
    constraints.sort_by_key(|each| (each.note.record.severity_in_force(), narrowness(each)));
    let mut decisions: Vec<_> =
        active().rev().filter(|each| each.note.record.kind.has_confidence()).collect();
    decisions.sort_by_key(|each| narrowness(each));
    let most_notes = limit_or(limit, DEFAULT_NOTES);
    let present = |placed: &[&PlacedNote]| {
        placed.iter().take(most_notes).map(|each| each.present(view, notes)).collect::<Result<_>>()
    };
    let (review, total_review) = first(notes_to_review(view, notes, &placed)?, most_notes);

    let spots = find_landmarks(view)?;
    let (packages, total_packages) =
        first(main_areas(view, &spots)?, limit_or(limit, DEFAULT_PACKAGES));
    let most_symbols = limit_or(limit, DEFAULT_SYMBOLS);
    let (entry_points, total_entry_points) = first(find_entry_points(view)?, most_symbols);
    let spots = widest_used(view, spots, most_symbols)?;
    let tests = view.files.indexed_in(&everything).filter(|(path, _)| view.is_test_file(path));
    Ok(Orientation {
        name: view.project.root.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        description: describe_project(view),
        languages: languages_by_size(view),
        symbols: view.graph.symbol_count()?,
        test_files: tests.count() as u32,
        packages,
        total_packages,
        application: describe_application(view, limit_or(limit, DEFAULT_PACKAGES))?,
        entry_points,
        total_entry_points,
        hot_spots: describe_spots(view, &spots, active())?,
        notes: note_counts(view, notes)?,
        constraints: present(&constraints)?,
        total_constraints: constraints.len() as u32,
        decisions: present(&decisions)?,
        total_decisions: decisions.len() as u32,
        review,
        total_review,
        last_session: last_session(view, notes)?,
        index: index_state(view)?,
    })
}

fn languages_by_size(view: &View) -> Vec<LanguageCount> {
    let mut languages = language_counts(view);
    languages.sort_by_key(|language| Reverse(language.lines));
    languages
}

fn describe_spots<'p>(
    view: &View,
    spots: &[Reach],
    notes: impl Iterator<Item = &'p PlacedNote<'p>>,
) -> Result<Vec<HotSpot>> {
    let mut counts: FxHashMap<&Place, u32> = FxHashMap::default();
    for anchor in notes.flat_map(|note| &note.anchors) {
        *counts.entry(&anchor.place).or_default() += 1;
    }
    let describe = |&Reach { id, dependents, files }: &Reach| {
        let table = view.table_of(id)?;
        let (place, symbol) = (table.place(id.index()), &table.symbols[id.index()]);
        Ok(HotSpot {
            target: place.to_string(),
            file: table.path.to_string(),
            symbol: symbol.name.to_string(),
            line: symbol.name_start.line,
            dependents,
            files,
            notes: counts.get(&place).copied().unwrap_or(0),
        })
    };
    spots.iter().map(describe).collect()
}

/// The most pressing first.
fn notes_to_review(view: &View, notes: &Notes, placed: &[PlacedNote]) -> Result<Vec<Note>> {
    let is_suspect = |each: &&PlacedNote| {
        each.note.state() != State::Archived
            && (each.status() != Status::Valid
                || each.note.state() == State::Pending
                || !each.note.record.checks.is_empty())
    };
    let mut review = Vec::new();
    for each in placed.iter().filter(is_suspect) {
        review.push(assess(view, notes, each, None)?);
    }
    review.retain(|each| each.concern.is_some());
    review.sort_by(|left, right| review_order(left).cmp(&review_order(right)));
    Ok(review.into_iter().map(|each| each.note).collect())
}

fn index_state(view: &View) -> Result<IndexState> {
    let updated = index::last_updated(view.graph)?.map(time::shown);
    if view.project.git.require("history").is_err() {
        return Ok(IndexState { updated, commit: None, branch: None, dirty: None });
    }
    let commit = view.project.git.head();
    let changes = view.project.git.working_changes(commit.as_deref()).ok();
    let dirty = changes.map(|changes| {
        changes.iter().any(|change| change.path.as_str().split('/').next() != Some(SHADOW))
    });
    Ok(IndexState { updated, commit, branch: view.project.git.branch(), dirty })
}

/// The first of them, and how many there were.
fn first<T>(mut all: Vec<T>, limit: usize) -> (Vec<T>, u32) {
    let total = all.len() as u32;
    all.truncate(limit);
    (all, total)
}

/// The workspace, then folders, files and symbols.
fn narrowness(note: &PlacedNote) -> Option<u8> {
    let of_place = |place: &Place| match place {
        Place::Folder(_) => 0,
        Place::File(_) => 1,
        Place::Symbol(..) => 2,
    };
    note.anchors.iter().map(|anchor| of_place(&anchor.place)).min()
}
