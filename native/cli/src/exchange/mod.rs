//! The commands that export and import notes.

mod text;

use clap::Subcommand;
use shadowgraph_engine::api::{ExportRequest, ImportRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::Exit;
use crate::commands::Engine;
use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write all shared notes to one JSONL file
    Export {
        /// Where to; .shadow/graph.jsonl by default
        file: Option<String>,
    },
    /// Merge the notes of an export, or of the earlier ShadowGraph
    Import {
        /// Where from; by default .shadow/graph.jsonl and .vscode/shadow.db
        file: Option<String>,
        /// Bring back notes that git shows were deleted
        #[arg(long)]
        restore_deleted: bool,
        /// Report, but write nothing
        #[arg(long)]
        dry_run: bool,
    },
}

pub fn run(command: Command, engine: Engine, output: Output) -> Result<Exit> {
    match command {
        Command::Export { file } => {
            output.print(&engine.ask(Workspace::export, ExportRequest { file })?, text::exported)
        }
        Command::Import { file, restore_deleted, dry_run } => {
            let request = ImportRequest { file, only: None, restore_deleted, dry_run };
            let import = engine.ask(Workspace::import, request)?;
            output.print(&import, |page, import| text::imported(page, import, dry_run))
        }
    }?;
    Ok(Exit::Done)
}
