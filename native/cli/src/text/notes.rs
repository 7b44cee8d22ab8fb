//! Lists of notes, and what the commands that write them report.

use shadowgraph_engine::api::{EditedNote, Note, State, Status, SyncedAnchor};

use super::card::{self, card};
use super::page::{Line, Page};
use super::style::{self, BAD, DOUBT, FAINT, GOOD, ID, PATH, PLAIN};
use super::wording::count;
use crate::escape;

pub const HOW_TO_ADD: &str = "Write one with `shadowgraph add FILE:LINE \"Why it is this way\"`.";

pub fn list(page: &mut Page, notes: &[Note], filtered: bool) {
    if notes.is_empty() {
        if filtered {
            return page.say(PLAIN, "No notes match.");
        }
        page.say(PLAIN, "No notes to show.");
        return page.hint(HOW_TO_ADD);
    }
    for note in notes {
        card(page, note);
        page.gap();
    }
    page.line(tally(|status| notes.iter().filter(|note| note.status == status).count()));
    next_steps(page, notes);
}

pub fn added(page: &mut Page, note: &Note) {
    written(page, if note.state == State::Pending { "Proposed" } else { "Added" }, note);
}

pub fn archived(page: &mut Page, note: &Note) {
    written(page, if note.state == State::Archived { "Archived" } else { "Restored" }, note);
}

pub fn proposals(page: &mut Page, notes: &[Note]) {
    if notes.is_empty() {
        return page.say(PLAIN, "No proposals are pending.");
    }
    for note in notes {
        card(page, note);
        page.gap();
    }
    next_steps(page, notes);
}

pub fn retried(page: &mut Page, notes: &[Note]) {
    let (pending, promoted): (Vec<Note>, Vec<Note>) =
        notes.iter().cloned().partition(|note| note.state == State::Pending);
    if !promoted.is_empty() {
        one_line_each(page, "Promoted", &promoted);
        for old in promoted.iter().filter_map(|note| note.supersedes.as_ref()) {
            page.line(Line::new(GOOD.bold(), "Archived ").then(ID, old));
        }
        page.gap();
    }
    proposals(page, &pending);
}

pub fn added_batch(page: &mut Page, notes: &[Note]) {
    one_line_each(page, "Added", notes);
    next_steps(page, notes);
}

pub fn edited(page: &mut Page, EditedNote { note, removed_checks }: &EditedNote) {
    for check in removed_checks {
        page.labelled(Line::new(DOUBT.bold(), "Removed the check: "), PLAIN, check);
    }
    written(page, "Edited", note);
}

pub fn moved(page: &mut Page, note: &Note) {
    written(page, "Moved", note);
}

/// Shows all of the text, because git may never have seen it.
pub fn removed(page: &mut Page, note: &Note) {
    page.line(Line::new(GOOD.bold(), "Removed ").then(FAINT, &note.path));
    card(page, note);
}

pub fn confirmed(page: &mut Page, notes: &[Note]) {
    if notes.is_empty() {
        return page.say(PLAIN, "No stale notes there, so nothing was confirmed.");
    }
    one_line_each(page, "Confirmed", notes);
    next_steps(page, notes);
}

pub fn synced(page: &mut Page, anchors: &[SyncedAnchor], dry_run: bool) {
    if anchors.is_empty() {
        return page.say(PLAIN, "Nothing to sync.");
    }
    let verb = if dry_run { "Would sync " } else { "Synced " };
    page.line(Line::new(GOOD.bold(), verb).then(PLAIN, count(anchors.len(), "anchor")));
    let rows = anchors.iter().map(|anchor| {
        let from = Line::new(FAINT, format_args!("{} → ", card::target(&anchor.from)));
        let to = card::target(&anchor.to);
        [Line::new(ID, &anchor.id), style::status(anchor.status), from.then(PATH, to)]
    });
    page.table(2, rows);
}

/// `5 notes: 4 valid, 1 stale`.
pub fn tally(with_status: impl Fn(Status) -> usize) -> Line {
    let statuses = [Status::Valid, Status::Stale, Status::Orphaned, Status::Unknown];
    let counts = statuses.map(|status| (status, with_status(status)));
    let mut line = Line::new(PLAIN, count(counts.iter().map(|(_, n)| n).sum::<usize>(), "note"));
    for (index, (status, number)) in counts.into_iter().filter(|(_, n)| *n > 0).enumerate() {
        line = line
            .then(PLAIN, if index == 0 { ": " } else { ", " })
            .then(style::of_status(status), format_args!("{number} {status}"));
    }
    line
}

/// Spells out the commands for the first note of each status that needs something done.
pub fn next_steps<'a>(page: &mut Page, notes: impl IntoIterator<Item = &'a Note> + Clone) {
    let anchors =
        || notes.clone().into_iter().flat_map(|note| note.anchors.iter().map(move |it| (note, it)));
    let first = |status| anchors().find(|(_, anchor)| anchor.status == status);
    let any = |test: fn(&Note) -> bool| notes.clone().into_iter().find(|note| test(note));

    if let Some(Note { id, .. }) = any(|note| note.conflict.is_some()) {
        page.hint(format_args!(
            "Resolve with `shadowgraph edit {id} --keep ours`, `theirs` or `both`, with a new text, or with `confirm`."
        ));
    }
    if let Some(Note { id, .. }) = any(|note| note.state == State::Pending) {
        page.hint(format_args!(
            "A proposal is shared once its checks hold: `shadowgraph proposals retry {id}`, or `drop`."
        ));
    }
    if let Some((note, _)) = first(Status::Stale) {
        let id = escape::shell(&note.id);
        page.hint(format_args!(
            "Review with `shadowgraph diff {id}`, then `confirm`, `edit` or `remove` it."
        ));
    }
    if let Some((note, anchor)) = first(Status::Orphaned) {
        let target = anchor.suggestions.first().map_or("TARGET", |it| &it.target);
        let (id, target) = (escape::shell(&note.id), escape::shell(target));
        page.hint(format_args!("Re-attach with `shadowgraph move {id} {target}`, or `remove` it."));
    }
    if anchors().any(|(_, anchor)| anchor.moved_from.is_some()) {
        page.hint("Record the new place of followed notes with `shadowgraph sync`.");
    }
}

fn written(page: &mut Page, verb: &str, note: &Note) {
    page.line(Line::new(GOOD.bold(), verb).then(FAINT, format_args!(" {}", note.path)));
    card(page, note);
    next_steps(page, [note]);
}

fn one_line_each(page: &mut Page, verb: &str, notes: &[Note]) {
    page.line(
        Line::new(GOOD.bold(), verb).then(PLAIN, " ").then(PLAIN, count(notes.len(), "note")),
    );
    let rows = notes.iter().map(|note| {
        let status = style::status(note.status)
            .field_if(note.violated, BAD.bold(), "violated")
            .field_if(note.state != State::Active, DOUBT.bold(), note.state);
        [Line::new(ID, &note.id), status, card::place(note)]
    });
    page.table(2, rows);
}
