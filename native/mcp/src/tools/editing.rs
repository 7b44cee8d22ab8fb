//! Changing code and saying why, in one step.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{NewNote, Note, ReplaceRequest, Replacement};

use super::adding::add;
use crate::arguments::target;
use crate::cards::{self, NodeCard, NoteCard, ViolationCard};
use crate::fitting::Part;
use crate::tool::{Call, Effect, Tool};

/// Replace one symbol's code and record why, in one step. Call it for a change that has a reason
/// worth keeping, after get_context. It returns the notes made stale, the constraints broken and
/// the callers. Code that does not parse is refused.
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
    /// If new_code has no decorator, or no `export`, the old ones are kept unless this is true.
    #[serde(default)]
    drop_modifiers: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Edit {
    /// `ok`, or `violated` if the new code breaks a constraint.
    status: &'static str,
    thought_id: String,
    created_at: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<Vec<ViolationCard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stale_notes: Option<Vec<NoteCard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dependents: Option<Vec<NodeCard>>,
}

impl Tool for EditCodeWithThought {
    const NAME: &str = "edit_code_with_thought";
    const TITLE: &str = "Replace a symbol, and say why";
    const EFFECT: Effect = Effect::Overwrites;
    const PARTS: &[Part] = &[
        Part::new("violations", 3).continued_by("validate_constraints"),
        Part::new("stale_notes", 3).continued_by("check_drift"),
        Part::new("dependents", 1).first(15).continued_by("query_blast_radius"),
    ];
    type Reply = Edit;

    fn run(self, call: &mut Call) -> Result<Edit> {
        let target = target(self.file_path.as_deref(), Some(&self.symbol_name));
        let Some(code) = self.new_code else {
            let note =
                add(call, NewNote { target, text: self.thought_text, ..NewNote::default() })?;
            let message = format!(
                "The thought is recorded on {}, and no code was changed. Your edit will make it \
                 stale, so afterwards call review_note with note_id={} and action=confirm.",
                cards::place(&note),
                note.id
            );
            return Ok(Edit::of(note, message));
        };
        let done = call.workspace.replace(ReplaceRequest {
            target,
            code,
            thought: self.thought_text,
            drop_modifiers: self.drop_modifiers,
            seen: call.seen.clone(),
        })?;
        let message = describe(&done);
        let stale_notes = done.stale.iter().map(|note| NoteCard::new(note, &done.target)).collect();
        if let Some(former) = &done.was {
            call.seen.remove(former);
        }
        call.seen.insert(done.target, done.code);
        Ok(Edit {
            status: if done.violations.is_empty() { "ok" } else { "violated" },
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
            violations: None,
            stale_notes: None,
            dependents: None,
        }
    }
}

fn describe(done: &Replacement) -> String {
    let Replacement { target, line, end_line, .. } = done;
    let mut message = format!("Wrote {target}, now lines {line}-{end_line}, with the thought.");
    if let Some(former) = &done.was {
        message += &format!(" It was {former}: update its dependents.");
    }
    if !done.kept.is_empty() {
        message += &format!(" Kept `{}`; drop_modifiers removes it.", done.kept.join(" "));
    }
    if !done.violations.is_empty() {
        message += " The edit stands, but see the violations.";
    }
    if !done.stale.is_empty() {
        message += " Settle each stale note with review_note.";
    }
    message
}
