//! All that is known about one piece of code.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{CommitMessage, ContextNote, ContextRequest};

use crate::arguments::target;
use crate::cards::{self, NodeCard, NoteCard, SymbolCard};
use crate::doubt;
use crate::fitting::{MAX_REPLY, Part};
use crate::tool::{Call, Effect, Tool};

/// A symbol's code, with the notes and constraints on it and its direct dependents and
/// dependencies. Call it before you change or explain a symbol, instead of reading its file. For a file
/// or folder it gives the notes and an outline.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetContext {
    /// Optional if the symbol is unique.
    file_path: Option<String>,
    /// `login`, `Auth.login` or `function:login`.
    symbol_name: Option<String>,
    /// List the blind spots.
    #[serde(default)]
    show_doubt: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Context {
    /// Empty for a file or folder.
    symbol: String,
    file: String,
    /// Of the first line of `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<NoteCard>,
    thoughts: Vec<NoteCard>,
    code: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outline: Vec<SymbolCard>,
    dependents: Vec<NodeCard>,
    dependencies: Vec<NodeCard>,
    /// Calls of its name whose target is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    unresolved_calls: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubt: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commits: Vec<Commit>,
    /// Notes on other code that are close in meaning.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<NoteCard>,
}

#[derive(Serialize, JsonSchema)]
struct Commit {
    commit: String,
    by: String,
    text: String,
}

impl Tool for GetContext {
    const NAME: &str = "get_context";
    const TITLE: &str = "Get a symbol's context";
    const EFFECT: Effect = Effect::Reads;
    const PARTS: &[Part] = &[
        Part::new("constraints", 12),
        Part::new("thoughts", 8),
        Part::new("code", 10),
        Part::new("outline", 6),
        Part::new("dependents", 2).first(8),
        Part::new("dependencies", 1).first(8),
        doubt::PART,
        Part::new("commits", 1),
        Part::new("related", 1),
    ];
    type Reply = Context;

    fn run(self, call: &mut Call) -> Result<Context> {
        let request = ContextRequest {
            target: target(self.file_path.as_deref(), self.symbol_name.as_deref()),
            limit: Some(0),
            max_lines: Some(0),
        };
        let mut found = call.workspace.context(request.clone())?;
        if let Some(code) = &found.code {
            // The engine gives no outline beside the whole code, but that is about to be cut.
            if code.text.len() > MAX_REPLY / 2 && found.outline.is_empty() {
                let outlined = ContextRequest { max_lines: Some(1), ..request };
                found.outline = call.workspace.context(outlined)?.outline;
            }
            call.seen.expect_code(&found.target, &code.text);
        }
        let notes = |notes: &[ContextNote]| {
            notes.iter().map(|note| NoteCard::in_context(note, &found.target)).collect()
        };
        Ok(Context {
            constraints: notes(&found.constraints),
            thoughts: notes(&found.notes),
            outline: found.outline.iter().map(|it| SymbolCard::new(it, &found.file)).collect(),
            dependents: cards::all(&found.dependents),
            dependencies: cards::all(&found.dependencies),
            unresolved_calls: Some(found.unresolved_calls).filter(|&count| count > 0),
            doubt: doubt::lines(&found.doubt, self.show_doubt),
            commits: cards::all(&found.commits),
            related: found.related.iter().map(|note| NoteCard::new(note, "")).collect(),
            symbol: found.symbol.map(|symbol| symbol.symbol).unwrap_or_default(),
            file: found.file,
            line: found.code.as_ref().map(|code| code.line),
            code: found.code.map(|code| code.text).unwrap_or_default(),
        })
    }
}

impl From<&CommitMessage> for Commit {
    fn from(CommitMessage { commit, time, author, subject, body }: &CommitMessage) -> Self {
        Self {
            commit: commit.chars().take(10).collect(),
            by: format!("{author}, {}", time.get(..10).unwrap_or(time)),
            text: format!("{subject}\n{body}").trim_end().to_owned(),
        }
    }
}
