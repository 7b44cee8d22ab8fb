//! One note in full: what it is, where it is attached, and what it says.

use shadowgraph_engine::api::{Anchor, AnchorKind, Note, Place, Status};

use super::page::{Line, Page};
use super::style::{self, DOUBT, FAINT, ID, MARK, PATH, PLAIN, STRONG};
use super::wording;

pub fn card(page: &mut Page, note: &Note) {
    page.line(header(note));
    if note.anchors.is_empty() {
        page.say(FAINT, "  on the workspace");
    }
    for (index, anchor) in note.anchors.iter().enumerate() {
        // The numbers are those that `move --anchor` takes.
        let number = (note.anchors.len() > 1).then_some(index + 1);
        draw_anchor(page, anchor, number);
    }
    let margin = Line::new(FAINT, "  │").then(PLAIN, " ");
    if let Some(title) = &note.title {
        page.quote(&margin, STRONG, title);
    }
    page.quote(&margin, PLAIN, &note.text);
}

/// Where the note's first anchor is.
pub fn place(note: &Note) -> Line {
    match &note.file {
        Some(file) => style::place(note.symbol.as_deref(), file, note.line),
        None => Line::new(FAINT, "the workspace"),
    }
}

pub fn target(place: &Place) -> String {
    match &place.symbol {
        Some(symbol) => format!("{}#{symbol}", place.file),
        None => place.file.clone(),
    }
}

fn header(note: &Note) -> Line {
    Line::new(ID, &note.id)
        .field(PLAIN, wording::kind(note))
        .beside(style::status(note.status))
        .field_if(note.private, MARK, "private")
        .field(FAINT, note.author.as_deref().unwrap_or_default())
        .field(FAINT, note.created.as_deref().map(date).unwrap_or_default())
}

fn draw_anchor(page: &mut Page, anchor: &Anchor, number: Option<usize>) {
    let label = number.map_or("  on ".into(), |number| format!("{number:>3}. "));
    let mut line = Line::new(FAINT, label)
        .join(style::place(anchor.symbol.as_deref(), &anchor.file, anchor.line))
        .then(PATH, if anchor.kind == AnchorKind::Folder { "/" } else { "" });
    if number.is_some() && anchor.status != Status::Valid {
        line = line.beside(style::status(anchor.status));
    }
    page.line(line);

    let margin = Line::indent(5);
    if let Some(old_place) = &anchor.moved_from {
        page.line(margin.clone().then(FAINT, format_args!("followed from {}", target(old_place))));
    }
    if let Some(reason) = &anchor.reason {
        page.quote(&margin, DOUBT, reason);
    }
    let suggestions = anchor.suggestions.iter().map(|suggestion| {
        [
            Line::new(FAINT, "perhaps ").then(PATH, &suggestion.target),
            Line::new(FAINT, format_args!("{}% alike", suggestion.similarity)),
        ]
    });
    page.table(5, suggestions);
}

fn date(time: &str) -> &str {
    time.split_once('T').map_or(time, |(date, _)| date)
}
