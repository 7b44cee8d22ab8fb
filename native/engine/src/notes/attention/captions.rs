//! What editors write about a note.

use crate::api::{
    Captions, Concern, Confidence, Note, Severity, State, Status, UsedSymbol, name_of, shortened,
};
use crate::base::prose;

const LONGEST_HEADLINE: usize = 160;

pub fn captions(note: &Note, status: Status, concern: Option<Concern>) -> Captions {
    let kind = note.kind;
    let standing = match (concern, status) {
        (Some(concern), _) => format!("{concern} {kind}"),
        (None, Status::Valid) => kind.to_string(),
        (None, Status::Unknown) => format!("{kind}, status unknown"),
        (None, status) => format!("{status} {kind}"),
    };
    Captions { headline: headline(note), standing, traits: traits(note), byline: byline(note) }
}

/// "Stale thought: Round once."
pub fn heading(note: &Note, concern: Concern) -> String {
    let concern = concern.to_string();
    format!("{}{} {}: {}", concern[..1].to_uppercase(), &concern[1..], note.kind, headline(note))
}

pub fn whose(used: &UsedSymbol) -> String {
    let name = name_of(&used.symbol, used.label.as_deref());
    let role = if used.overrides { "the override " } else { "" };
    let doubt = if used.confidence == Confidence::Likely { " · likely the one meant" } else { "" };
    format!("on {role}{name}{doubt}")
}

fn headline(note: &Note) -> String {
    let line = note.title.clone().unwrap_or_else(|| prose::in_one_line(&note.text));
    shortened(&line, LONGEST_HEADLINE)
}

fn traits(note: &Note) -> String {
    let severity = note.severity.map(|severity| match severity {
        Severity::Critical => severity.to_string(),
        _ => format!("{severity} severity"),
    });
    let retired = if note.superseded_by.is_some() { "superseded" } else { "archived" };
    let traits = [
        severity,
        note.confidence.map(|confidence| format!("{confidence} confidence")),
        note.private.then(|| "private".to_owned()),
        (note.state == State::Archived).then(|| retired.to_owned()),
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn byline(note: &Note) -> String {
    match (&note.agent, &note.author) {
        (Some(agent), Some(author)) => format!("{agent} (agent) for {author}"),
        (Some(agent), None) => format!("{agent} (agent)"),
        (None, Some(author)) => author.clone(),
        (None, None) => "Unknown author".to_owned(),
    }
}
