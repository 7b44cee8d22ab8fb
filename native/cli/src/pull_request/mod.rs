//! The command that writes a pull request's comment.

mod comment;
mod section;

use clap::Subcommand;
use shadowgraph_engine::api::{CheckRequest, Severity};
use shadowgraph_engine::{Result, Workspace};

use crate::Exit;
use crate::args::word::word;
use crate::commands::Engine;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write what a branch's reviewer should know, as Markdown for a pull request
    PrComment {
        /// The branch that it will be merged into
        #[arg(long, value_name = "REV")]
        base: String,
        /// As for `check`: the least severity that fails
        #[arg(long, value_name = "SEVERITY", value_parser = word::<Severity>())]
        fail_on: Option<Severity>,
        /// As for `check`: let the branch remove or change critical constraints
        #[arg(long)]
        allow_constraint_changes: bool,
    },
}

/// Whatever the verdict, the comment was written. It is for `check` to fail.
pub fn run(command: Command, engine: Engine, output: Output) -> Result<Exit> {
    let Command::PrComment { base, fail_on, allow_constraint_changes } = command;
    let request = CheckRequest { base: Some(base), fail_on, allow_constraint_changes };
    let branch = engine.ask(Workspace::pull_request, request)?;
    output.print(&branch, |page, branch| page.document(&comment::write(branch)))?;
    Ok(Exit::Done)
}
