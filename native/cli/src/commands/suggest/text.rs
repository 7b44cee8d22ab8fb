//! Lays suggestions out.

use shadowgraph_engine::api::{
    FoundNote, RecalledSuggestion, RecalledSuggestions, SourceKind, SuggestedNote,
    SuggestionSource, Suggestions,
};

use crate::render::page::{Line, Page};
use crate::render::style::{FAINT, GOOD, ID, PATH, PLAIN, STRONG};
use crate::render::wording::{HOW_TO_ADD, LIST_ALL, count, heading, short_commit};
use crate::render::{escape, field};

pub fn list(page: &mut Page, found: &Suggestions) {
    if found.suggestions.is_empty() {
        page.say(PLAIN, "No suggestions.");
    } else {
        cards(page, "Suggestions", found);
        page.hint("Pass keys to `shadowgraph suggest --accept` or `--dismiss`.");
    }
    if found.dismissed > 0 {
        page.say(FAINT, format_args!("{} dismissed; `--dismissed` lists them.", found.dismissed));
    }
    if found.commits_read == 0 {
        page.say(FAINT, "There is no git history here, so no commit messages were read.");
    }
    unnoted(page, found);
}

pub fn dismissed_list(page: &mut Page, found: &Suggestions) {
    if found.suggestions.is_empty() {
        return page.say(PLAIN, "No suggestions are dismissed.");
    }
    cards(page, "Dismissed", found);
    page.hint("Pass keys to `shadowgraph suggest --restore` to be offered them again.");
}

pub fn dismissed(page: &mut Page, suggestions: &[SuggestedNote], restored: bool) {
    let verb = Line::new(GOOD.bold(), if restored { "Restored" } else { "Dismissed" });
    page.line(verb.then(PLAIN, " ").then(PLAIN, count(suggestions.len(), "suggestion")));
    page.table(
        2,
        suggestions.iter().map(|each| [Line::new(ID, &each.note.key), place(&each.note)]),
    );
}

/// `label` comes before the key.
pub fn card(page: &mut Page, label: Line, suggestion: &SuggestedNote) {
    let SuggestedNote { ref note, dependents, churn, .. } = *suggestion;
    page.line(
        (label.field(ID, &note.key).field(PLAIN, note.kind))
            .field_if(dependents > 0, FAINT, count(dependents, "dependent"))
            .field_if(churn > 1, FAINT, format_args!("{} to its file", count(churn, "commit"))),
    );
    targets(page, note);
    page.line(Line::new(FAINT, "  from ").join(source(&note.source)));
    page.written_text(note.title.as_deref(), &note.text);
}

/// What follows the notes in a search.
pub fn recalled(page: &mut Page, found: &RecalledSuggestions) {
    if !found.suggestions.is_empty() {
        page.heading("Not notes, but said in this repository");
    }
    for suggestion in &found.suggestions {
        page.gap();
        recalled_card(page, suggestion);
    }
    page.gap();
    if found.has_more {
        page.hint("The repository says more on this. Raise `--limit`, or narrow the search.");
    }
    if let Some(gap) = &found.history_gap {
        page.say(FAINT, gap);
    }
}

fn recalled_card(page: &mut Page, suggestion: &RecalledSuggestion) {
    let RecalledSuggestion { note, committed, rewritten, .. } = suggestion;
    let day = committed.as_deref().and_then(|time| time.split('T').next()).unwrap_or_default();
    page.line((Line::new(FAINT, "from ").join(source(&note.source)).field(FAINT, day)).field_if(
        *rewritten,
        FAINT,
        "its lines have since changed",
    ));
    targets(page, note);
    let excerpt = suggestion.excerpt.iter().map(|excerpt| format!("\n\n… {excerpt}"));
    let text = note.text.clone() + &excerpt.collect::<String>();
    page.written_text(note.title.as_deref(), &text);
    let copy = match suggestion.repeated {
        true => format!("{} ", escape::shell(&format!("./{}", note.source.file))),
        false => String::new(),
    };
    let command = format!("shadowgraph suggest {copy}--accept {}", note.key);
    page.line(Line::new(FAINT, "  keep it: ").then(PLAIN, command));
}

pub fn unnoted(page: &mut Page, found: &Suggestions) {
    if found.unnoted.is_empty() {
        return;
    }
    page.heading("Most depended on, without a note");
    let rows = found.unnoted.iter().map(|each| {
        let dependents = Line::new(FAINT, count(each.dependents, "dependent"));
        [field::symbol(&each.symbol), field::location(&each.file, each.line), dependents]
    });
    page.table(2, rows);
    page.hint(HOW_TO_ADD);
}

fn cards(page: &mut Page, title: &str, found: &Suggestions) {
    page.say(STRONG, heading(title, found.suggestions.len(), found.total));
    for suggestion in &found.suggestions {
        page.gap();
        card(page, Line::default(), suggestion);
    }
    page.gap();
    if found.suggestions.len() < found.total as usize {
        page.hint(LIST_ALL);
    }
}

fn targets(page: &mut Page, note: &FoundNote) {
    page.line(Line::new(FAINT, "  on ").join(place(note)));
    for target in &note.also {
        page.line(Line::new(FAINT, "  and ").then(PATH, target));
    }
}

fn place(FoundNote { symbol, file, line, .. }: &FoundNote) -> Line {
    field::place_of_note(symbol.as_deref(), file.as_deref(), *line)
}

fn source(SuggestionSource { kind, file, line, commit }: &SuggestionSource) -> Line {
    match (kind, commit) {
        (_, Some(commit)) => Line::new(PLAIN, format_args!("commit {}", short_commit(commit))),
        (SourceKind::Comment, _) => {
            Line::new(PLAIN, "a comment at ").join(field::location(file, *line))
        }
        _ => field::location(file, *line),
    }
}
