//! The command that finds notes in the repository.

mod editor;
mod layout;
mod stepping;

use std::io::{IsTerminal, stdin, stdout};

use clap::{ArgGroup, Args, Subcommand};
use shadowgraph_engine::api::{
    AcceptRequest, Acceptance, DismissRequest, NoteKind, SourceKind, SuggestRequest, SuggestionKey,
};
use shadowgraph_engine::{Error, Result, Workspace};

use crate::args::word::word;
use crate::commands::Engine;
use crate::output::Output;
use crate::{Exit, input, text};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Offer the reasons in comments, documents and commits as notes
    #[command(after_help = "On a terminal it steps through them: one key accepts, edits, \
        dismisses or skips each. Nothing is written unasked.")]
    Suggest(SuggestArgs),
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("verdict").conflicts_with_all(["path", "source", "limit", "list", "dismissed"]))]
pub struct SuggestArgs {
    /// Only those in or about this file or folder
    path: Option<String>,
    /// Only those from this kind of source
    #[arg(long, value_parser = word::<SourceKind>())]
    source: Option<SourceKind>,
    /// The most to offer; 20 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// List them, even on a terminal
    #[arg(long)]
    list: bool,
    /// List the dismissed ones
    #[arg(long)]
    dismissed: bool,
    /// Write these as notes, all or none
    #[arg(long, value_name = "KEY", num_args = 1.., group = "verdict")]
    accept: Vec<String>,
    /// The text for the one that is accepted, or - to read it from stdin
    #[arg(long, requires = "accept", conflicts_with_all = ["dismiss", "restore"])]
    text: Option<String>,
    /// The kind for the notes that are accepted
    #[arg(long, value_parser = word::<NoteKind>(), conflicts_with_all = ["dismiss", "restore"])]
    kind: Option<NoteKind>,
    /// Keep the notes that are accepted out of git
    #[arg(long, conflicts_with_all = ["dismiss", "restore"])]
    private: bool,
    /// Never offer these again
    #[arg(long, value_name = "KEY", num_args = 1.., group = "verdict")]
    dismiss: Vec<String>,
    /// Undo the dismissal of these
    #[arg(long, value_name = "KEY", num_args = 1.., group = "verdict")]
    restore: Vec<String>,
}

pub fn run(Command::Suggest(args): Command, engine: Engine, output: Output) -> Result<Exit> {
    if !args.accept.is_empty() {
        accept(args, engine, output)
    } else if !args.dismiss.is_empty() || !args.restore.is_empty() {
        dismiss(args, engine, output)
    } else {
        offer(args, engine, output)
    }?;
    Ok(Exit::Done)
}

fn offer(args: SuggestArgs, engine: Engine, output: Output) -> Result<()> {
    let SuggestArgs { path, source, limit, dismissed, kind, private, .. } = args;
    let found =
        engine.ask(Workspace::suggest, SuggestRequest { path, source, limit, dismissed })?;
    let is_attended = stdin().is_terminal() && stdout().is_terminal();
    if is_attended && !(output.json || args.list || dismissed || found.suggestions.is_empty()) {
        return stepping::Stepper { engine, output, kind, private }.run(&found);
    }
    output.print(&found, if dismissed { layout::dismissed_list } else { layout::list })
}

fn accept(args: SuggestArgs, engine: Engine, output: Output) -> Result<()> {
    if args.text.is_some() && args.accept.len() > 1 {
        let hint = "Accept them one at a time, or leave `--text` out.";
        return Err(Error::new("usage", "`--text` is for one suggestion", hint));
    }
    let text = args.text.map(input::text).transpose()?;
    let acceptance = |key| Acceptance { key, file: None, text: text.clone(), kind: args.kind };
    let suggestions = args.accept.into_iter().map(acceptance).collect();
    let request = AcceptRequest { suggestions, private: args.private };
    output.print(&*engine.ask(Workspace::accept_suggestions, request)?, |page, notes| match notes {
        [note] => text::notes::added(page, note),
        notes => text::notes::added_batch(page, notes),
    })
}

fn dismiss(args: SuggestArgs, engine: Engine, output: Output) -> Result<()> {
    let restore = !args.restore.is_empty();
    let keys = args.dismiss.into_iter().chain(args.restore);
    let suggestions = keys.map(|key| SuggestionKey { key, file: None }).collect();
    let changed =
        engine.ask(Workspace::dismiss_suggestions, DismissRequest { suggestions, restore })?;
    output.print(&*changed, |page, changed| layout::dismissed(page, changed, restore))
}
