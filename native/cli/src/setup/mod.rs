//! Configuring agent clients, and answering their hooks.

use clap::Subcommand;
use shadowgraph_engine::Result;

use crate::Exit;
use crate::commands::Engine;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {}

pub fn run(command: Command, _engine: Engine, _output: Output) -> Result<Exit> {
    match command {}
}
