//! `completions`: a script for a shell.

use clap::{Args, Command};
use serde_json::json;
use shadowgraph_engine::Result;

use crate::output::{Exit, Output};

/// Print a script that completes commands and flags in a shell
#[derive(Debug, Args)]
pub struct CompletionsArgs {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(args: CompletionsArgs, mut grammar: Command, output: Output) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut grammar, "shadowgraph", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.print(&json!({ "script": script }), |page, _| page.document(&script))
}
