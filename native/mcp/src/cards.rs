//! The short forms in which replies list notes, symbols and violations. What is usual is left out.

use std::ops::Not;

use schemars::JsonSchema;
use serde::Serialize;
use shadowgraph_engine::api::{
    Assessment, ChangeKind, Check, CheckStatus, Confidence, ContextNote, GraphNode, ImpactNote,
    Note, NoteSummary, NoteWord, State, Symbol, Violation,
};

use crate::arguments::target;
use crate::fitting::clip;

/// A few paragraphs.
const TEXT_BYTES: usize = 800;
const HEADLINE_BYTES: usize = 200;
const MAX_EXAMPLES: usize = 3;

#[derive(Default, Serialize, JsonSchema)]
pub struct NoteCard {
    pub id: String,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    severity: Option<String>,
    status: String,
    #[serde(skip_serializing_if = "Not::not")]
    violated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    /// All else that a reader should weigh, a phrase each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct NodeCard {
    file: String,
    symbol: String,
    line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    /// The symbol between it and the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    likely: bool,
    #[serde(skip_serializing_if = "Not::not")]
    test: bool,
    #[serde(skip_serializing_if = "Not::not")]
    entry_point: bool,
    #[serde(skip_serializing_if = "Not::not")]
    stale: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct SymbolCard {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    symbol: String,
    line: u32,
    signature: String,
}

#[derive(Serialize, JsonSchema)]
pub struct ViolationCard {
    severity: String,
    file: String,
    line: u32,
    /// Empty if it is in no symbol.
    symbol: String,
    message: String,
    constraint_id: String,
    text: String,
    hint: String,
}

impl NoteCard {
    /// `subject` is what the reply is about. A note that is on just that need not say so.
    pub fn new(note: &Note, subject: &str) -> Self {
        let author = note.edited_by.clone().or_else(|| {
            let names: Vec<&str> = note.author.iter().chain(&note.agent).map(|it| &**it).collect();
            Some(names.join(" via ")).filter(|name| !name.is_empty())
        });
        let day = note.edited.as_ref().or(note.created.as_ref()).and_then(|time| time.get(..10));
        let by: Vec<&str> = author.as_deref().into_iter().chain(day).collect();
        let mut card = Self {
            by: Some(by.join(", ")).filter(|by| !by.is_empty()),
            ..Self::without_text(note, subject)
        };
        card.details.extend(details(note));
        card.set_text(&note.text);
        card
    }

    /// For long lists, in which a note only has to be recognised.
    pub fn headline(note: &Note) -> Self {
        Self { text: headline(&note.text), ..Self::without_text(note, "") }
    }

    pub fn in_context(found: &ContextNote, subject: &str) -> Self {
        let mut card = Self::new(&found.note, subject);
        let changed = found.changed_dependencies.iter().flatten().take(MAX_EXAMPLES);
        card.details.extend(changed.map(|dependency| {
            let doubt = if dependency.confidence == Confidence::Likely { "perhaps " } else { "" };
            let (target, age) = (&dependency.target, &dependency.changed.label);
            format!("uses {target}, which {doubt}changed after this was confirmed ({age})")
        }));
        card
    }

    pub fn in_impact(found: &ImpactNote) -> Self {
        let mut card = Self::new(&found.note, "");
        card.details.extend(found.touched_by.iter().take(MAX_EXAMPLES).map(|change| {
            let (target, words) = (&change.target, words(&change.words));
            format!("may be false now: uses {target}, whose changed lines have its words {words}")
        }));
        card
    }

    pub fn summary(note: &NoteSummary, on: &str) -> Self {
        let mut card = Self {
            id: note.id.clone(),
            kind: note.kind.to_string(),
            status: note.status.to_string(),
            on: Some(on.to_owned()),
            details: privacy(note.private),
            ..Self::default()
        };
        card.set_text(&note.text);
        card
    }

    fn without_text(note: &Note, subject: &str) -> Self {
        Self {
            id: note.id.clone(),
            kind: note.kind.to_string(),
            severity: note.severity.map(|severity| severity.to_string()),
            status: note.status.to_string(),
            violated: note.violated,
            on: Some(place(note)).filter(|place| place != subject),
            title: note.title.clone(),
            details: privacy(note.private),
            ..Self::default()
        }
    }

    fn set_text(&mut self, text: &str) {
        self.text = clip(text, TEXT_BYTES);
        if is_long(text) {
            let cut = format!("text cut; review_note shows all {} bytes", text.len());
            self.details.insert(0, cut);
        }
    }
}

pub fn is_long(text: &str) -> bool {
    text.len() > TEXT_BYTES
}

pub fn headline(text: &str) -> String {
    clip(text, HEADLINE_BYTES)
}

/// None for an orphan, whose reason says as much.
pub fn assessment(Assessment { kind, summary, words: touched }: &Assessment) -> Option<String> {
    (*kind != ChangeKind::Removed).then(|| match touched.as_slice() {
        [] => summary.clone(),
        touched => format!("{summary} The changed lines have the note's words {}.", words(touched)),
    })
}

fn words(words: &[NoteWord]) -> String {
    NoteWord::list(words, |word| format!("`{word}`"))
}

pub fn place(note: &Note) -> String {
    target(note.file.as_deref(), note.symbol.as_deref())
}

/// An agent must not copy a private note into code, a commit or a pull request.
fn privacy(is_private: bool) -> Vec<String> {
    if is_private { vec!["private".to_owned()] } else { Vec::new() }
}

fn details(note: &Note) -> Vec<String> {
    let mut details = Vec::from_iter(note.why_listed.clone());
    if let Some(conflict) = &note.conflict {
        details.push(format!("merge conflict in its {}", conflict.parts.join(" and ")));
    }
    match note.state {
        State::Active => {}
        State::Archived => details.push("archived".to_owned()),
        State::Pending => details.push("a proposal, until its checks hold".to_owned()),
    }
    details.extend(note.superseded_by.iter().map(|id| format!("superseded by {id}")));
    details.extend(note.confidence.map(|confidence| format!("{confidence} confidence")));
    for (index, anchor) in note.anchors.iter().enumerate() {
        if index > 0 {
            let place = target(Some(&anchor.file), anchor.symbol.as_deref());
            details.push(format!("anchor {} is {place}, {}", index + 1, anchor.status));
        }
        details.extend(anchor.reason.clone());
        let likeliest = anchor.suggestions.iter().take(MAX_EXAMPLES);
        details.extend(likeliest.map(|place| format!("may belong on {}", place.target)));
    }
    details.extend(note.checks.iter().map(check));
    details
}

pub fn check(check: &Check) -> String {
    let verdict = match (check.holds, check.status) {
        (Some(true), CheckStatus::Ok) => "holds",
        (Some(true), _) => "has drifted",
        (Some(false), _) => "fails",
        (None, _) => "cannot be evaluated",
    };
    let offence = check
        .offences
        .first()
        .or(check.blind_spots.first())
        .map(|at| format!("{}:{}: {}", at.file, at.line, at.message));
    let why = offence.or(check.reason.clone()).map(|why| format!(": {why}"));
    format!("check ({}) {verdict}{}", check.summary, why.unwrap_or_default())
}

impl From<&GraphNode> for NodeCard {
    fn from(node: &GraphNode) -> Self {
        let is_indirect = node.depth > 1;
        let parent = node.via.as_ref().filter(|_| is_indirect).map(|via| via.parent.as_str());
        Self {
            file: node.file.clone(),
            symbol: node.symbol.clone(),
            line: node.line,
            depth: is_indirect.then_some(node.depth),
            via: parent.map(|it| it.split_once('#').map_or(it, |(_, symbol)| symbol).to_owned()),
            likely: node.confidence == Confidence::Likely,
            test: node.test,
            entry_point: node.entry_point,
            stale: node.stale,
            notes: Some(node.notes.len()).filter(|&count| count > 0),
            changed: None,
        }
    }
}

impl SymbolCard {
    /// `subject` is what the reply is about. A symbol in that very file need not name it.
    pub fn new(symbol: &Symbol, subject: &str) -> Self {
        Self {
            file: Some(symbol.file.clone()).filter(|file| file != subject),
            symbol: symbol.symbol.clone(),
            line: symbol.line,
            signature: symbol.signature.clone(),
        }
    }
}

impl From<&Violation> for ViolationCard {
    fn from(Violation { offence, severity, id, text, hint, .. }: &Violation) -> Self {
        Self {
            severity: severity.to_string(),
            file: offence.file.clone(),
            line: offence.line,
            symbol: offence.symbol.clone().unwrap_or_default(),
            message: offence.message.clone(),
            constraint_id: id.clone(),
            text: headline(text),
            hint: hint.clone(),
        }
    }
}

pub fn all<'a, Item: 'a, Card: From<&'a Item>>(items: &'a [Item]) -> Vec<Card> {
    items.iter().map(Card::from).collect()
}
