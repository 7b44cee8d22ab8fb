//! Lays out a note with what changed under it, and the list of notes to review.

use shadowgraph_engine::api::{
    Assessment, ChangeKind, CodeChange, Diff, NoteWord, QueuedNote, Responsible,
};

use crate::render::card::card_marking;
use crate::render::page::{Line, Page};
use crate::render::style::{self, DOUBT, FAINT, GOOD, ID, PLAIN, STRONG};
use crate::render::wording::{self, count, date, short_commit};
use crate::render::{escape, field};

const MAX_COMMITS: usize = 5;

pub fn list(page: &mut Page, queue: &[QueuedNote]) {
    let (to_read, together) = queue.split_at(queue.partition_point(|each| !each.mechanical));
    if queue.is_empty() {
        return page.say(PLAIN, "No note is stale, orphaned or conflicted.");
    }
    if !to_read.is_empty() {
        page.heading(format_args!("To review ({})", to_read.len()));
    }
    for QueuedNote { note, assessment, .. } in to_read {
        card_marking(page, note, &in_note(assessment));
        assessment.iter().for_each(|assessment| draw_assessment(page, 2, assessment));
        page.gap();
    }
    if !together.is_empty() {
        mechanical(page, together);
    }
    if let Some(first) = to_read.first() {
        let id = escape::shell(&first.id);
        page.hint(format_args!(
            "Review with `shadowgraph diff {id}`, or step through them with `shadowgraph review` on a terminal."
        ));
    }
    if !together.is_empty() {
        page.hint("Confirm the mechanical ones with `shadowgraph review --confirm-mechanical`.");
    }
}

pub fn mechanical(page: &mut Page, queue: &[QueuedNote]) {
    page.heading(format_args!("Mechanical changes ({})", queue.len()));
    for QueuedNote { note, assessment, .. } in queue {
        let place = field::place_of_note(note.symbol.as_deref(), note.file.as_deref(), note.line);
        page.line(Line::new(ID, &note.id).field(PLAIN, wording::kind(note)).beside(place));
        page.line_with_summary(Line::new(FAINT, "  │ "), PLAIN, wording::headline(note));
        assessment.iter().for_each(|assessment| draw_assessment(page, 2, assessment));
    }
    page.gap();
}

pub fn note_and_changes(page: &mut Page, diff: &Diff) {
    if let Some(note) = &diff.note {
        let words = diff.changes.iter().flat_map(|change| in_note(&change.assessment));
        card_marking(page, note, &Vec::from_iter(words));
    }
    for change in &diff.changes {
        page.gap();
        draw_change(page, change);
    }
}

fn in_note(assessment: &Option<Assessment>) -> Vec<&str> {
    assessment.iter().flat_map(|it| &it.words).map(|word| word.text.as_str()).collect()
}

fn draw_change(page: &mut Page, change: &CodeChange) {
    page.line(field::place(change.symbol.as_deref(), &change.file, None));
    if let Some(message) = &change.message {
        page.quote(&Line::default(), DOUBT, message);
    }
    // The message says as much as these would.
    let is_news = |it: &&Assessment| it.kind != ChangeKind::Unknown;
    change.assessment.iter().filter(is_news).for_each(|it| draw_assessment(page, 0, it));
    if let Some(responsible) = &change.responsible {
        draw_responsible(page, change, responsible);
    }
    let words = change.assessment.iter().flat_map(|it| &it.words);
    let words: Vec<&str> = words.flat_map(|word| &word.spellings).map(String::as_str).collect();
    match (&change.before, &change.after) {
        _ if !change.patch.is_empty() => {
            for (sign, excerpt) in [("---", &change.before), ("+++", &change.after)] {
                let origin = excerpt.as_ref().map_or("absent", |excerpt| &excerpt.origin);
                page.say(FAINT, format_args!("{sign} {origin}"));
            }
            for line in change.patch.lines() {
                let words = if line.starts_with(['+', '-']) { words.as_slice() } else { &[] };
                page.line(Line::default().marking(style::of_patch_line(line), line, words));
            }
        }
        (Some(only), None) | (None, Some(only)) => {
            page.say(FAINT, format_args!("{}:", only.origin));
            only.text.lines().for_each(|line| page.say(PLAIN, format_args!("  {line}")));
        }
        (Some(_), Some(_)) if change.message.is_none() && change.assessment.is_none() => {
            page.say(PLAIN, "Unchanged.")
        }
        _ => {}
    }
}

fn draw_assessment(
    page: &mut Page,
    indent: usize,
    Assessment { kind, summary, words }: &Assessment,
) {
    // The note's own reason has said that it is gone.
    if *kind != ChangeKind::Removed {
        page.quote(
            &Line::indent(indent),
            if kind.is_mechanical() { GOOD } else { STRONG },
            summary,
        );
    }
    if !words.is_empty() {
        let label = Line::indent(indent).then(DOUBT, "The changed lines have the note's words: ");
        page.labelled(label, DOUBT.bold(), &NoteWord::list(words, str::to_owned));
    }
}

fn draw_responsible(page: &mut Page, change: &CodeChange, responsible: &Responsible) {
    let Responsible { commits, uncommitted, gap } = responsible;
    let is_removed = change.assessment.as_ref().is_some_and(|it| it.kind == ChangeKind::Removed);
    let verb = if is_removed { "Removed" } else { "Changed" };
    if *uncommitted {
        page.say(PLAIN, format_args!("{verb} in the working tree, and not yet committed."));
    }
    if !commits.is_empty() {
        let verb = if *uncommitted { "Also changed" } else { verb };
        page.say(PLAIN, format_args!("{verb} in {}:", count(commits.len(), "commit")));
    }
    let rows = commits.iter().take(MAX_COMMITS).map(|commit| {
        [
            Line::new(DOUBT, short_commit(&commit.commit)),
            Line::new(FAINT, date(&commit.time)),
            Line::new(PLAIN, &commit.author),
            Line::new(PLAIN, &commit.subject),
        ]
    });
    page.table(2, rows);
    if commits.len() > MAX_COMMITS {
        let more = commits.len() - MAX_COMMITS;
        page.say(FAINT, format_args!("  and {more} earlier, which `--json` lists"));
    }
    let is_said = |gap: &&String| change.message.as_ref().is_some_and(|it| it.contains(*gap));
    gap.iter().filter(|gap| !is_said(gap)).for_each(|gap| page.quote(&Line::default(), DOUBT, gap));
}
