//! Notes and sessions as Markdown. All that came from the repository is in code spans and blocks.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use shadowgraph_engine::api::{Anchor, Check, CheckStatus, Note, Session, Status};

use crate::render::escape::markdown_span as code;
use crate::render::markdown;
use crate::render::wording::{self, date, headline};

const HEADLINE_LETTERS: usize = 80;
const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub struct Links<'n> {
    /// By id: each note of the report, and the page that has it in full.
    homes: HashMap<&'n str, (&'n Note, &'n str)>,
    to_root: Vec<String>,
}

impl<'n> Links<'n> {
    pub fn new(homes: impl Iterator<Item = (&'n Note, &'n str)>, to_root: Vec<String>) -> Self {
        Self { homes: homes.map(|home| (home.0.id.as_str(), home)).collect(), to_root }
    }

    /// One line, which leads to the note.
    pub fn item(&self, note: &Note) -> String {
        let place =
            note.symbol.as_ref().or(note.file.as_ref()).map(|it| format!(" on {}", code(it)));
        let link = self.to_note(&note.id).unwrap_or_default();
        format!("- {link}: {}{}{}", wording::kind(note), place.unwrap_or_default(), flags(note))
    }

    pub fn entry(&self, level: &str, note: &Note) -> String {
        let mut about = vec![wording::kind(note) + &flags(note)];
        about.extend(note.confidence.map(|confidence| format!("{confidence} confidence")));
        about.extend(note.private.then(|| "private".into()));
        about.extend(note.author.as_ref().map(|author| format!("by {}", code(author))));
        about.extend(note.agent.as_ref().map(|agent| format!("via {}", code(agent))));
        about.extend(note.created.as_deref().map(|created| date(created).into()));
        about.push(self.to_file(&note.id, &note.path, None));

        let mut facts = vec![about.join(", ")];
        facts.extend(note.anchors.iter().map(|anchor| self.anchor(anchor)));
        facts.extend(note.checks.iter().map(check));
        let files = note.files.iter().flatten().map(|file| self.to_file(file, file, None));
        facts.extend(list("shown by", files));
        for (label, id) in
            [("supersedes", &note.supersedes), ("superseded by", &note.superseded_by)]
        {
            facts.extend(list(label, id.iter().filter_map(|id| self.to_note(id))));
        }
        let headline = short_headline(note);
        // An id has only letters, digits, `-` and `_`.
        let mut blocks = vec![format!("{level} <a id=\"{}\"></a>{}", note.id, code(&headline))];
        if let Some(title) = note.title.as_ref().filter(|title| **title != headline) {
            blocks.push(markdown::block(title));
        }
        blocks.extend((note.text != headline).then(|| markdown::block(&note.text)));
        blocks.push(format!("- {}", facts.join("\n- ")));
        blocks.join("\n\n")
    }

    pub fn session(&self, session: &Session) -> String {
        let who = code(session.agent.as_ref().unwrap_or(&session.author));
        let mut blocks = vec![format!("## {}, {who}", date(&session.started))];
        blocks
            .extend(session.goal.iter().chain(&session.summary).map(|text| markdown::block(text)));
        let mut facts = vec![format!("{}, {}", code(&session.id), session.state)];
        facts.extend(list("touched", session.files.iter().map(|file| code(file))));
        for (label, notes) in [("wrote", &session.notes), ("proposed", &session.proposals)] {
            let links =
                notes.iter().map(|it| self.to_note(&it.id).unwrap_or_else(|| code(&it.headline)));
            facts.extend(list(label, links));
        }
        blocks.push(format!("- {}", facts.join("\n- ")));
        blocks.join("\n\n")
    }

    fn anchor(&self, anchor: &Anchor) -> String {
        let file = match anchor.status {
            Status::Orphaned => code(&anchor.file),
            _ => self.to_file(&anchor.file, &anchor.file, anchor.line),
        };
        let symbol = anchor.symbol.as_ref().map(|symbol| format!("{} in ", code(symbol)));
        let reason = anchor.reason.as_ref().map(|reason| format!(": {}", code(reason)));
        format!("on {}{file}{}", symbol.unwrap_or_default(), reason.unwrap_or_default())
    }

    /// None for a note that is not in the report.
    fn to_note(&self, id: &str) -> Option<String> {
        let (note, page) = self.homes.get(id)?;
        Some(format!("[{}]({page}#{id})", code(&short_headline(note))))
    }

    fn to_file(&self, label: &str, path: &str, line: Option<u32>) -> String {
        let parts = self.to_root.iter().map(String::as_str).chain(path.split('/'));
        let parts =
            Vec::from_iter(parts.map(|it| utf8_percent_encode(it, ESCAPED_IN_LINKS).to_string()));
        let line = line.map(|line| format!("#L{line}")).unwrap_or_default();
        format!("[{}]({}{line})", code(label), parts.join("/"))
    }
}

fn flags(note: &Note) -> String {
    let has_drifted = note.checks.iter().any(|check| check.status != CheckStatus::Ok);
    let flags = [
        (note.status != Status::Valid, note.status.to_string()),
        (note.conflict.is_some(), "conflict".into()),
        (note.violated, "violated".into()),
        (has_drifted && !note.violated, "drifted".into()),
    ];
    flags.iter().filter(|(holds, _)| *holds).map(|(_, flag)| format!(", **{flag}**")).collect()
}

fn check(check: &Check) -> String {
    let reason = check.reason.as_ref().map(|reason| format!(", {}", code(reason)));
    format!("check {}: {}{}", code(&check.summary), check.status, reason.unwrap_or_default())
}

fn list(label: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{label} {}", items.join(", ")))
}

fn short_headline(note: &Note) -> String {
    match &*textwrap::wrap(headline(note).trim(), HEADLINE_LETTERS) {
        [first, _, ..] => format!("{first} …"),
        lines => lines.concat(),
    }
}
