//! `proposals`: the decisions and patterns that wait for their checks to hold.

use clap::{Args, Subcommand};
use shadowgraph_engine::api::{Note, NotesRequest, ProposalsRequest, State};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::card;
use crate::render::notes::{self, next_steps};
use crate::render::page::{Line, Page};
use crate::render::style::{GOOD, ID, PLAIN};

/// List, retry or drop proposals: decisions and patterns whose checks fail so far
#[derive(Debug, Args)]
pub struct ProposalsArgs {
    #[command(subcommand)]
    command: Option<ProposalsCommand>,
}

#[derive(Debug, Subcommand)]
enum ProposalsCommand {
    /// List the proposals, with the reason why each is pending
    List,
    /// Run the checks again and promote the proposals that pass; exit with 1 if any stays pending
    Retry {
        /// The proposals to retry; all by default
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Delete proposals
    Drop {
        /// The proposals to delete
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
}

pub fn run(args: ProposalsArgs, engine: Engine, output: Output) -> Result<Exit> {
    match args.command.unwrap_or(ProposalsCommand::List) {
        ProposalsCommand::List => {
            let request = NotesRequest { states: vec![State::Pending], ..NotesRequest::default() };
            output.print(&*engine.ask(Workspace::notes, request)?, draw_pending)
        }
        ProposalsCommand::Retry { ids } => {
            let notes = engine.ask(Workspace::retry_proposals, ProposalsRequest { ids })?;
            output.print(&*notes, draw_retried)?;
            Ok(Exit::failed_if(notes.iter().any(|note| note.state == State::Pending)))
        }
        ProposalsCommand::Drop { ids } => {
            let dropped = engine.ask(Workspace::drop_proposals, ProposalsRequest { ids })?;
            output.print(&dropped, |page, all| all.iter().for_each(|it| notes::removed(page, it)))
        }
    }
}

fn draw_pending(page: &mut Page, notes: &[Note]) {
    if notes.is_empty() {
        return page.say(PLAIN, "No proposals are pending.");
    }
    card::cards(page, notes);
    next_steps(page, notes);
}

fn draw_retried(page: &mut Page, notes: &[Note]) {
    let (pending, promoted): (Vec<Note>, Vec<Note>) =
        notes.iter().cloned().partition(|note| note.state == State::Pending);
    if !promoted.is_empty() {
        notes::one_line_each(page, "Promoted", &promoted);
        for old in promoted.iter().filter_map(|note| note.supersedes.as_ref()) {
            page.line(Line::new(GOOD.bold(), "Archived ").then(ID, old));
        }
        page.gap();
    }
    draw_pending(page, &pending);
}
