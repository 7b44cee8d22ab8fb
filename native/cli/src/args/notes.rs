//! Arguments of the commands that write and review notes, and the requests that they stand for.

use clap::Args;
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{
    AddRequest, ConfirmRequest, DiffRequest, EditRequest, MoveRequest, NewNote, NoteKind,
    NoteRequest, NotesRequest, Severity, Status, SyncRequest,
};

use super::word::word;
use crate::input;

#[derive(Debug, Args)]
#[command(override_usage = "shadowgraph add [OPTIONS] <TARGET> <TEXT>
       shadowgraph add [OPTIONS] --batch")]
pub struct AddArgs {
    /// What the note is about
    #[arg(required_unless_present = "batch")]
    target: Option<String>,
    /// The note, in Markdown; `-` reads it from stdin
    #[arg(required_unless_present = "batch")]
    text: Option<String>,
    #[command(flatten)]
    options: NoteOptions,
    /// Keep the note out of git
    #[arg(long)]
    private: bool,
    /// Read lines of `{"target": ..., "text": ...}` from stdin, and add all of them or none
    #[arg(long, conflicts_with_all = ["target", "text", "title", "also"])]
    pub batch: bool,
}

#[derive(Debug, Args)]
pub struct EditArgs {
    /// The note's id, or the start of it
    id: String,
    /// The new text; `-` reads it from stdin
    text: Option<String>,
    #[command(flatten)]
    options: NoteOptions,
}

#[derive(Debug, Args)]
struct NoteOptions {
    /// The kind of note; a new one is a thought by default
    #[arg(long, value_parser = word::<NoteKind>())]
    kind: Option<NoteKind>,
    /// How much a constraint matters; a new one is high by default. Implies `--kind constraint`
    #[arg(long, value_parser = word::<Severity>())]
    severity: Option<Severity>,
    /// A heading; an empty one removes it
    #[arg(long)]
    title: Option<String>,
    /// Attach the note to this as well; repeatable
    #[arg(long, value_name = "TARGET")]
    also: Vec<String>,
    /// Also go stale when a class's method bodies, or a file's content, change; the default for
    /// constraints
    #[arg(long, overrides_with = "no_watch_all")]
    watch_all: bool,
    /// Ignore a class's method bodies and a file's content
    #[arg(long)]
    no_watch_all: bool,
}

#[derive(Debug, Args)]
pub struct NotesArgs {
    /// Only notes on this, or inside it
    target: Option<String>,
    /// Only notes with this status
    #[arg(long, value_parser = word::<Status>())]
    status: Option<Status>,
    /// Only notes of this kind
    #[arg(long, value_parser = word::<NoteKind>())]
    kind: Option<NoteKind>,
    /// Only notes written, edited or confirmed since a date (`2026-01-31`), time or age (`3d`)
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
}

#[derive(Debug, Args)]
pub struct RemoveArgs {
    /// The note's id, or the start of it
    id: String,
}

#[derive(Debug, Args)]
pub struct DiffArgs {
    /// A note's id, or a symbol
    #[arg(value_name = "ID|TARGET")]
    subject: String,
}

#[derive(Debug, Args)]
pub struct ConfirmArgs {
    /// Notes by id; a target stands for the stale notes on it or inside it
    #[arg(value_name = "ID|TARGET", required = true)]
    notes: Vec<String>,
}

#[derive(Debug, Args)]
pub struct MoveArgs {
    /// The note's id, or the start of it
    id: String,
    /// Where the note belongs
    target: String,
    /// Which of several anchors to move, counting from 1; the orphaned one by default
    #[arg(long, value_name = "N")]
    anchor: Option<u32>,
}

#[derive(Debug, Args)]
pub struct SyncArgs {
    /// Only code that is now in these files or folders
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Only this note; repeatable
    #[arg(long = "note", value_name = "ID")]
    ids: Vec<String>,
    /// Only code that is otherwise unchanged
    #[arg(long)]
    only_valid: bool,
    /// List the new places, but write nothing
    #[arg(long)]
    pub dry_run: bool,
}

impl AddArgs {
    /// In a batch, the options fill in what a line leaves out.
    pub fn into_request(self) -> Result<AddRequest> {
        let watch_all = self.options.watch_all();
        let NoteOptions { kind, severity, title, also, .. } = self.options;
        let mut notes = match self.target.zip(self.text) {
            Some((target, text)) => {
                vec![NewNote {
                    target,
                    text: input::text(text)?,
                    title,
                    also,
                    ..NewNote::default()
                }]
            }
            None => input::batch()?,
        };
        for note in &mut notes {
            note.kind = note.kind.or(kind);
            note.severity = note.severity.or(severity);
            note.watch_all = note.watch_all.or(watch_all);
            note.private |= self.private;
        }
        Ok(AddRequest { notes })
    }
}

impl EditArgs {
    pub fn into_request(self) -> Result<EditRequest> {
        let watch_all = self.options.watch_all();
        let NoteOptions { kind, severity, title, also, .. } = self.options;
        let text = self.text.map(input::text).transpose()?;
        Ok(EditRequest { id: self.id, text, kind, severity, title, also, watch_all })
    }
}

impl NoteOptions {
    fn watch_all(&self) -> Option<bool> {
        (self.watch_all || self.no_watch_all).then_some(self.watch_all)
    }
}

impl NotesArgs {
    pub fn has_filter(&self) -> bool {
        self.target.is_some()
            || self.status.is_some()
            || self.kind.is_some()
            || self.since.is_some()
    }
}

impl From<NotesArgs> for NotesRequest {
    fn from(NotesArgs { target, status, kind, since }: NotesArgs) -> Self {
        Self { target, status, kind, since }
    }
}

impl From<RemoveArgs> for NoteRequest {
    fn from(RemoveArgs { id }: RemoveArgs) -> Self {
        Self { id }
    }
}

impl From<DiffArgs> for DiffRequest {
    fn from(DiffArgs { subject }: DiffArgs) -> Self {
        Self { subject }
    }
}

impl From<ConfirmArgs> for ConfirmRequest {
    fn from(ConfirmArgs { notes }: ConfirmArgs) -> Self {
        Self { notes }
    }
}

impl From<MoveArgs> for MoveRequest {
    fn from(MoveArgs { id, target, anchor }: MoveArgs) -> Self {
        Self { id, target, anchor }
    }
}

impl From<SyncArgs> for SyncRequest {
    fn from(SyncArgs { paths, ids, only_valid, dry_run }: SyncArgs) -> Self {
        let if_given = |list: Vec<String>| (!list.is_empty()).then_some(list);
        Self { within: if_given(paths), ids: if_given(ids), only_valid, dry_run }
    }
}
