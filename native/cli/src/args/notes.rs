//! Arguments of the commands that write and review notes, and the requests that they stand for.

use clap::Args;
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{
    AddRequest, ArchiveRequest, Certainty, ConfirmRequest, DiffRequest, EditRequest, Keep,
    MoveRequest, NewCheck, NewNote, NoteKind, NoteRequest, NotesRequest, Severity, State, Status,
    SyncRequest,
};

use super::checks::CheckOptions;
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
    #[arg(long, conflicts_with_all = ["target", "text", "title", "also", "supersedes"])]
    pub batch: bool,
    #[command(flatten)]
    checks: CheckOptions,
}

#[derive(Debug, Args)]
pub struct EditArgs {
    /// The note's id, or the start of it
    id: String,
    /// The new text; `-` reads it from stdin
    text: Option<String>,
    #[command(flatten)]
    options: NoteOptions,
    /// Take the note out of git, under a new id
    #[arg(long, conflicts_with = "shared")]
    private: bool,
    /// Share a private note through git
    #[arg(long)]
    shared: bool,
    /// The note's `version` when you read it; refuse to overwrite a change made since
    #[arg(long, value_name = "VERSION")]
    from_version: Option<String>,
    /// Resolve a merge conflict with this side; any other edit keeps both
    #[arg(long, value_name = "SIDE", value_parser = word::<Keep>())]
    keep: Option<Keep>,
    /// Remove its checks. Giving checks replaces them
    #[arg(long, conflicts_with = "Rules")]
    no_checks: bool,
    #[command(flatten)]
    checks: CheckOptions,
}

#[derive(Debug, Args)]
struct NoteOptions {
    /// The kind of note; a new one is a thought by default
    #[arg(long, value_parser = word::<NoteKind>())]
    kind: Option<NoteKind>,
    /// How much a constraint matters; a new one is high by default. Implies `--kind constraint`
    #[arg(long, value_parser = word::<Severity>())]
    severity: Option<Severity>,
    /// How sure a decision or pattern is; a new one is medium by default
    #[arg(long, value_parser = word::<Certainty>())]
    confidence: Option<Certainty>,
    /// Archive that note, which this one replaces
    #[arg(long, value_name = "ID")]
    supersedes: Option<String>,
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
    /// List notes in this state instead of the active ones; repeatable
    #[arg(long = "state", value_name = "STATE", value_parser = word::<State>())]
    states: Vec<State>,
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
pub struct ArchiveArgs {
    /// The note's id, or the start of it
    id: String,
    /// Make an archived note active again
    #[arg(long)]
    restore: bool,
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
        let NoteOptions { kind, severity, confidence, supersedes, title, also, .. } = self.options;
        let mut notes = match self.target.zip(self.text) {
            Some((target, text)) => {
                vec![NewNote {
                    target,
                    text: input::text(text)?,
                    title,
                    also,
                    supersedes,
                    ..NewNote::default()
                }]
            }
            None => input::batch()?,
        };
        let checks: Vec<NewCheck> = self.checks.into();
        for note in &mut notes {
            note.checks.extend(checks.iter().cloned());
            note.confidence = note.confidence.or(confidence);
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
        let NoteOptions { kind, severity, confidence, supersedes, title, also, .. } = self.options;
        let text = self.text.map(input::text).transpose()?;
        let checks = Some(Vec::from(self.checks)).filter(|all| self.no_checks || !all.is_empty());
        Ok(EditRequest {
            id: self.id,
            from_version: self.from_version,
            text,
            kind,
            severity,
            title,
            confidence,
            checks,
            supersedes,
            also,
            watch_all,
            private: (self.private || self.shared).then_some(self.private),
            keep: self.keep,
        })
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
            || !self.states.is_empty()
            || self.since.is_some()
    }
}

impl From<NotesArgs> for NotesRequest {
    fn from(NotesArgs { target, status, kind, states, since }: NotesArgs) -> Self {
        Self { target, status, kind, states, since }
    }
}

impl From<RemoveArgs> for NoteRequest {
    fn from(RemoveArgs { id }: RemoveArgs) -> Self {
        Self { id }
    }
}

impl From<ArchiveArgs> for ArchiveRequest {
    fn from(ArchiveArgs { id, restore }: ArchiveArgs) -> Self {
        Self { id, restore }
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
