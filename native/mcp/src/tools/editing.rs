//! Changing code and saying why, in one step.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{CodePiece, NewNote, Note, PieceKind, ReplaceRequest, Replacement};

use crate::arguments::target;
use crate::cards::{self, NodeCard, NoteCard, ViolationCard};
use crate::fitting::{Part, clip};
use crate::tool::{Call, Effect, Tool};

/// The bytes that the texts of one list share, and the least that each of them gets.
const ROOM_FOR_PIECES: usize = 2_400;
const SHORTEST_PIECE: usize = 48;

/// Replace one symbol's code and record why, in one step. Call it for a change that has a reason
/// worth keeping, after get_context. It returns stale notes, violated constraints and
/// dependents. Code that does not parse is refused.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditCodeWithThought {
    /// Optional if the symbol is unique.
    file_path: Option<String>,
    symbol_name: String,
    /// Why the new code is as it is.
    thought_text: String,
    /// The whole declaration, at any indentation. Without it, only the thought is recorded.
    new_code: Option<String>,
    /// Decorators, modifiers, members and comments to delete, by name or first words. Others that
    /// new_code leaves out are kept; a missing member is refused.
    #[serde(default)]
    remove: Vec<String>,
    /// Delete every decorator and modifier, such as `export`, that new_code leaves out.
    #[serde(default)]
    drop_modifiers: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Edit {
    /// `ok`, or `violated` if the new code violates a constraint.
    status: &'static str,
    thought_id: String,
    created_at: String,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<PieceCard>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kept: Vec<PieceCard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<Vec<ViolationCard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stale_notes: Option<Vec<NoteCard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dependents: Option<Vec<NodeCard>>,
}

#[derive(Serialize, JsonSchema)]
struct PieceCard {
    kind: PieceKind,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    replaced: bool,
}

impl Tool for EditCodeWithThought {
    const NAME: &str = "edit_code_with_thought";
    const TITLE: &str = "Replace a symbol, and say why";
    const EFFECT: Effect = Effect::Overwrites;
    const PARTS: &[Part] = &[
        Part::new("removed", 12).continued_by("get_diff"),
        Part::new("kept", 2).continued_by("get_context"),
        Part::new("violations", 3).continued_by("validate_constraints"),
        Part::new("stale_notes", 3).continued_by("check_drift"),
        Part::new("dependents", 1).first(15).continued_by("query_blast_radius"),
    ];
    type Reply = Edit;

    fn run(self, call: &mut Call) -> Result<Edit> {
        let target = target(self.file_path.as_deref(), Some(&self.symbol_name));
        let Some(code) = self.new_code else {
            let note = call.workspace.add_one(NewNote {
                target,
                text: self.thought_text,
                ..NewNote::default()
            })?;
            let message = format!(
                "The thought is recorded on {}, and no code was changed. Your edit will make it \
                 stale, so afterwards call review_note with note_id={} and action=confirm.",
                cards::place(&note),
                note.id
            );
            return Ok(Edit::of(note, message));
        };
        let request = ReplaceRequest {
            target,
            code,
            thought: self.thought_text,
            remove: self.remove,
            drop_modifiers: self.drop_modifiers,
            seen: call.seen.sightings(),
        };
        let done = call.workspace.replace(request)?;
        let message = describe(&done);
        let stale_notes = done.stale.iter().map(|note| NoteCard::new(note, &done.target)).collect();
        call.seen.record_own(&done);
        Ok(Edit {
            status: if done.violations.is_empty() { "ok" } else { "violated" },
            removed: piece_cards(&done.removed),
            kept: piece_cards(&done.kept),
            violations: Some(cards::all(&done.violations)),
            stale_notes: Some(stale_notes),
            dependents: Some(cards::all(&done.dependents)),
            ..Edit::of(done.thought, message)
        })
    }
}

impl Edit {
    fn of(thought: Note, message: String) -> Self {
        Self {
            status: "ok",
            thought_id: thought.id,
            created_at: thought.created.unwrap_or_default(),
            message,
            removed: Vec::new(),
            kept: Vec::new(),
            violations: None,
            stale_notes: None,
            dependents: None,
        }
    }
}

fn piece_cards(pieces: &[CodePiece]) -> Vec<PieceCard> {
    let longest = (ROOM_FOR_PIECES / pieces.len().max(1)).max(SHORTEST_PIECE);
    let card = |CodePiece { kind, text, on, replaced }: &CodePiece| PieceCard {
        kind: *kind,
        // The end of a member's name is what tells it from the others.
        text: if *kind == PieceKind::Member { text.clone() } else { clip(text, longest) },
        on: on.clone(),
        replaced: *replaced,
    };
    pieces.iter().map(card).collect()
}

fn describe(done: &Replacement) -> String {
    let Replacement { target, line, end_line, .. } = done;
    let mut message = format!("Wrote {target}, now lines {line}-{end_line}, with the thought.");
    if let Some(former) = &done.was {
        message += &format!(" It was {former}: update its dependents.");
    }
    if !done.kept.is_empty() {
        message += " What new_code left out is in `kept`; to delete any, name it in `remove`.";
    }
    if !done.removed.is_empty() {
        message += " Check that all in `removed` was meant to go.";
    }
    if !done.violations.is_empty() {
        message += " The edit stands, but see the violations.";
    }
    if !done.stale.is_empty() {
        message += " Review each stale note with review_note.";
    }
    message
}
