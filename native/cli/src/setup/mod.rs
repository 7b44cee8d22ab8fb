//! Configuring agent clients, and answering their hooks.

mod event;
mod hooks;
mod reply;

use std::ffi::OsString;

use clap::Subcommand;
use shadowgraph_engine::api::{Client, FileAction, Setup, SetupRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::Exit;
use crate::args::word::word;
use crate::commands::Engine;
use crate::output::Output;
use crate::text::diff::patch_style;
use crate::text::page::{Line, Page};
use crate::text::style::{FAINT, GOOD, PATH};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show the project files that connect a coding agent: its server, hooks and instructions
    Setup {
        /// The agent's client
        #[arg(value_parser = word::<Client>())]
        client: Client,
        /// Merge them in, keeping all that is there
        #[arg(long)]
        write: bool,
    },
    /// Answer one of the hooks that `setup` adds; reads the client's JSON from stdin
    Hook {
        /// When the client calls it
        #[arg(value_enum)]
        moment: hooks::Moment,
        /// Whose format to answer in; claude by default
        #[arg(long, value_parser = word::<Client>())]
        client: Option<Client>,
    },
}

pub fn run(command: Command, engine: Engine, output: Output) -> Result<Exit> {
    match command {
        Command::Setup { client, write } => {
            output.print(&engine.ask(Workspace::setup, SetupRequest { client, write })?, setup)?
        }
        Command::Hook { moment, client } => {
            if let Some(reply) = hooks::answer(moment, client.unwrap_or_default(), engine)? {
                Output { json: true }.print(&reply, |_, _| {})?;
            }
        }
    }
    Ok(Exit::Done)
}

/// Whether the command is `hook`, even if the arguments do not parse.
pub fn is_hook(arguments: &[OsString]) -> bool {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    let command = arguments.windows(2).find(|pair| pair[0] != "-C" && !is_flag(&pair[1]));
    command.is_some_and(|pair| pair[1] == "hook")
}

fn setup(page: &mut Page, setup: &Setup) {
    for file in &setup.files {
        let verb = match (file.action, setup.written) {
            (FileAction::Keep, _) => Line::new(FAINT, "Already set up: "),
            (FileAction::Create, true) => Line::new(GOOD.bold(), "Created "),
            (FileAction::Update, true) => Line::new(GOOD.bold(), "Updated "),
            (FileAction::Create, false) => Line::new(GOOD.bold(), "Would create "),
            (FileAction::Update, false) => Line::new(GOOD.bold(), "Would update "),
        };
        page.line(verb.then(PATH, &file.file));
        if !setup.written {
            file.patch.lines().for_each(|line| page.say(patch_style(line), line));
            page.gap();
        }
    }
    if setup.written || setup.files.iter().all(|file| file.action == FileAction::Keep) {
        page.hint(format_args!("`shadowgraph` must be on the PATH. {}", setup.next_step));
    } else {
        page.hint(format_args!("Run `shadowgraph setup {} --write` to do that.", setup.client));
    }
}
