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
use std::process::ExitCode;

use crate::args::Cli;
use crate::output::Output;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    CouldNotRun = 2,
}

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let exit = match Cli::read(&arguments) {
        Ok(cli) => run(cli),
        Err(error) => failure::usage(&error, args::ask_for_json(&arguments)),
    };
    ExitCode::from(exit as u8)
}

fn run(cli: Cli) -> Exit {
    let output = Output { json: cli.json };
    failure::record_panics();
    failure::on_engine_thread(|| commands::run(cli.command, &cli.folder, output))
        .unwrap_or_else(|error| failure::report(&error, output))
}
