//! How a note's code, or a symbol, has changed.

use anstyle::Style;
use shadowgraph_engine::api::{CodeChange, Diff, Status};

use super::card::card;
use super::page::Page;
use super::style::{self, BAD, DOUBT, FAINT, GOOD, PATH, PLAIN};
use crate::escape;

pub fn diff(page: &mut Page, diff: &Diff) {
    if let Some(note) = &diff.note {
        card(page, note);
    }
    for change in &diff.changes {
        page.gap();
        draw_change(page, change);
    }
    page.gap();
    if diff.changes.is_empty() {
        page.say(PLAIN, "It watches no code, so there is nothing to compare.");
    }
    if let Some(note) = diff.note.as_ref().filter(|note| note.status == Status::Stale) {
        let id = escape::shell(&note.id);
        page.hint(format_args!("If the note still holds, run `shadowgraph confirm {id}`."));
    }
}

fn draw_change(page: &mut Page, change: &CodeChange) {
    page.line(style::place(change.symbol.as_deref(), &change.file, None));
    if let Some(message) = &change.message {
        page.quote(&Default::default(), DOUBT, message);
    }
    match (&change.before, &change.after) {
        _ if !change.patch.is_empty() => {
            for (sign, excerpt) in [("---", &change.before), ("+++", &change.after)] {
                let origin = excerpt.as_ref().map_or("absent", |excerpt| &excerpt.origin);
                page.say(FAINT, format_args!("{sign} {origin}"));
            }
            change.patch.lines().for_each(|line| page.say(patch_style(line), line));
        }
        (Some(only), None) | (None, Some(only)) => {
            page.say(FAINT, format_args!("{}:", only.origin));
            only.text.lines().for_each(|line| page.say(PLAIN, format_args!("  {line}")));
        }
        (Some(_), Some(_)) if change.message.is_none() => page.say(PLAIN, "Unchanged."),
        _ => {}
    }
}

pub fn patch_style(line: &str) -> Style {
    match line.chars().next() {
        Some('+') => GOOD,
        Some('-') => BAD,
        Some('@') => PATH,
        _ => PLAIN,
    }
}
