//! The commands that search and gather notes.

mod context;
mod orient;
mod recall;
mod report;

use std::path::PathBuf;

use clap::Subcommand;
use shadowgraph_engine::api::{ContextRequest, OrientRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::Exit;
use crate::args::TARGET_HELP;
use crate::commands::Engine;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Search the notes, with words, names or a whole question
    Recall(recall::RecallArgs),
    /// Show what to know before changing something: its code, notes and neighbours
    #[command(after_help = TARGET_HELP)]
    Context {
        /// A symbol, file or folder
        target: String,
        /// The most entries in each list; 0 for all [default: 10]
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
        /// The most lines of code; 0 for all [default: 80]
        #[arg(long, value_name = "N")]
        max_lines: Option<u32>,
    },
    /// Show a one-screen brief of the repository
    Orient {
        /// The most entries in each list, instead of what fits one screen; 0 for all
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
    },
    /// Write all the notes as linked Markdown pages
    Report {
        /// Where to write them [default: .shadow/report, or .shadow/local/report if private]
        #[arg(value_name = "DIR")]
        destination: Option<PathBuf>,
        /// Include private notes, proposals and work sessions
        #[arg(long)]
        private: bool,
    },
}

pub fn run(command: Command, engine: Engine, output: Output) -> Result<Exit> {
    match command {
        Command::Recall(args) => recall::run(args, engine, output),
        Command::Context { target, limit, max_lines } => {
            let request = ContextRequest { target, limit, max_lines, notes_only: false };
            output.print(&engine.ask(Workspace::context, request)?, context::draw)
        }
        Command::Orient { limit } => {
            output.print(&engine.ask(Workspace::orient, OrientRequest { limit })?, orient::draw)
        }
        Command::Report { destination, private } => {
            let write =
                |workspace: &mut _| report::write(workspace, destination.as_deref(), private);
            let written = if private { engine.with(write) } else { engine.for_others(write) };
            output.print(&written?, report::draw)
        }
    }?;
    Ok(Exit::Done)
}

/// A note in a line.
fn headline(note: &shadowgraph_engine::api::Note) -> &str {
    note.title.as_deref().unwrap_or(&note.text)
}
