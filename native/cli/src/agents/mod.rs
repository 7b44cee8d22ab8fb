//! The commands for coding agents.

use clap::Subcommand;
use shadowgraph_engine::Result;

use crate::Exit;
use crate::commands::Engine;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Serve coding agents over MCP, on stdin and stdout
    Mcp {
        /// Let agents confirm, change, move and delete critical constraints
        #[arg(long)]
        allow_critical: bool,
    },
}

pub fn run(command: Command, engine: Engine, _output: Output) -> Result<Exit> {
    let Command::Mcp { allow_critical } = command;
    shadowgraph_mcp::serve(engine.folder, allow_critical)?;
    Ok(Exit::Done)
}
