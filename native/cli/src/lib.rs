//! The command line. It turns arguments into engine requests, and results into text or JSON.
//! It holds no rules about notes or code: those belong to the engine.

mod agents;
mod annotations;
mod args;
mod briefs;
mod commands;
mod escape;
mod exchange;
mod failure;
mod input;
mod markdown;
mod memory;
mod mermaid;
mod output;
mod progress;
mod pull_request;
mod sarif;
mod sessions;
mod setup;
mod suggest;
mod text;

use std::ffi::OsString;

use crate::args::Cli;
pub use crate::memory::share_allocator;
use crate::output::Output;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    CouldNotRun = 2,
}

/// Runs a command on this process's standard streams, and returns the exit status. The first
/// argument is the program's name.
pub fn run(arguments: &[OsString]) -> u8 {
    let exit = match Cli::read(arguments) {
        Ok(cli) => run_command(cli),
        Err(error) => failure::usage(&error, args::ask_for_json(arguments)),
    };
    // An agent's client would take any other status for a refusal of the agent's tool.
    if setup::is_hook(arguments) { 0 } else { exit as u8 }
}

fn run_command(cli: Cli) -> Exit {
    let output = Output { json: cli.json };
    failure::recording_panics(|| {
        failure::on_engine_thread(|| commands::run(cli.command, &cli.folder, output))
    })
    .unwrap_or_else(|error| failure::report(&error, output))
}
