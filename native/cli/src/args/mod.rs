//! The commands and their flags. Doc comments here are the help text, and the reference in
//! `docs/cli.md`.

mod checks;
mod graph;
mod notes;
#[cfg(test)]
mod reference;
pub mod word;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::styling::{AnsiColor, Styles};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

pub use checks::*;
pub use graph::*;
pub use notes::*;

const HELP_STYLES: Styles = Styles::styled()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

pub const TARGET_HELP: &str = "\
A TARGET is FILE#function:login, FILE#AuthService.login, FILE:LINE, a name that is unique, a file, \
a folder, or . for the workspace.";

/// Notes that stay attached to your code
#[derive(Debug, Parser)]
#[command(name = "shadowgraph", bin_name = "shadowgraph", version)]
#[command(styles = HELP_STYLES, max_term_width = 100, after_help = TARGET_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Run as if started in this folder
    #[arg(short = 'C', value_name = "DIR", default_value = ".", hide_default_value = true)]
    #[arg(global = true, help_heading = "Global options")]
    pub folder: PathBuf,

    /// Print the result, or the failure, as JSON
    #[arg(long, global = true, help_heading = "Global options")]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Attach a note to a symbol, file or folder
    #[command(after_help = TARGET_HELP)]
    Add(AddArgs),
    /// List notes, and whether their code has changed
    #[command(after_help = TARGET_HELP)]
    Notes(NotesArgs),
    /// Change a note, without confirming it
    Edit(EditArgs),
    /// Delete a note
    Remove(RemoveArgs),
    /// Put a note out of force, but keep it
    Archive(ArchiveArgs),
    /// Show how a note's code changed since it was confirmed, or a symbol's last change
    #[command(after_help = TARGET_HELP)]
    Diff(DiffArgs),
    /// Record that notes hold for the code as it is now
    #[command(after_help = TARGET_HELP)]
    Confirm(ConfirmArgs),
    /// Attach a note to other code
    #[command(after_help = TARGET_HELP)]
    Move(MoveArgs),
    /// Write the new place of renamed and moved code to its notes, confirming nothing
    Sync(SyncArgs),
    /// Check the code against the shared constraints; exit with 1 if that fails
    Check(CheckArgs),
    /// List, retry or drop the decisions and patterns whose checks have not held yet
    Proposals {
        #[command(subcommand)]
        command: Option<ProposalsCommand>,
    },
    #[command(flatten)]
    Briefs(crate::briefs::Command),
    #[command(flatten)]
    Suggest(crate::suggest::Command),
    #[command(flatten)]
    Sessions(crate::sessions::Command),
    #[command(flatten)]
    PullRequest(crate::pull_request::Command),
    #[command(flatten)]
    Exchange(crate::exchange::Command),

    /// Show what depends on a symbol, and what it depends on
    #[command(after_help = TARGET_HELP)]
    Blast(BlastArgs),
    /// Show the symbols, tests and notes that your change touches
    Impact(ImpactArgs),
    /// Search for symbols by part of their name
    Find(FindArgs),
    /// Show where a name is declared
    #[command(after_help = TARGET_HELP)]
    Definition(DefinitionArgs),
    /// List the uses of a symbol
    #[command(after_help = TARGET_HELP)]
    References(ReferencesArgs),
    /// List what implements, extends or overrides a symbol
    #[command(after_help = TARGET_HELP)]
    Implementations(ImplementationsArgs),
    /// List the symbols that files declare
    Symbols(PathArgs),
    /// List calls, and the symbols that they reach
    Calls(PathArgs),
    /// List packages, their imports and import cycles
    Packages(PathArgs),

    #[command(flatten)]
    Agents(crate::agents::Command),
    #[command(flatten)]
    Setup(crate::setup::Command),

    /// Create .shadow/ and index the code
    Init,
    /// Update the graph, and list files that were skipped or do not parse
    Index {
        /// Throw the cache away first
        #[arg(long)]
        rebuild: bool,
    },
    /// Summarise the notes and the graph
    Status,
    /// Look for problems with the workspace; exit with 1 if one is an error
    Doctor,
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Run golden levels against the resolver; exit with 1 if one fails
    Test {
        /// A level, or a folder with levels below it
        #[arg(value_name = "DIR")]
        levels: PathBuf,
        /// Load language queries from this folder instead of the built-in ones
        #[arg(long, value_name = "FOLDER")]
        languages: Option<PathBuf>,
    },
}

impl Cli {
    pub fn read(arguments: &[OsString]) -> Result<Self, clap::Error> {
        let mut command = Self::command();
        // Always allowing a leading dash would let `edit ID --watchall` overwrite the text.
        if arguments.iter().any(|argument| is_prose_with_dash(&argument.to_string_lossy())) {
            let allow_dash = |argument: Arg| argument.allow_hyphen_values(true);
            for name in ["add", "edit"] {
                command = command.mut_subcommand(name, |command| {
                    command.mut_arg("text", allow_dash).mut_arg("title", allow_dash)
                });
            }
        }
        Self::from_arg_matches(&command.try_get_matches_from(arguments)?)
    }
}

pub fn completion_script(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shadowgraph", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// For arguments that do not parse, and so cannot be asked.
pub fn ask_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|argument| *argument != "--").any(|argument| argument == "--json")
}

/// Such as `- first point` or `--force is unsafe`, but not `--title=Two words`.
fn is_prose_with_dash(argument: &str) -> bool {
    let name = match argument.split_once('=') {
        Some((name, _)) if name.starts_with("--") => name,
        _ => argument,
    };
    name.starts_with('-') && name.contains(char::is_whitespace)
}
