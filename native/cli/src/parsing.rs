//! Turns the program's arguments into a command to run.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, FromArgMatches};

use crate::commands::{self, GlobalArgs, Job};
use crate::help;

pub fn parse(arguments: &[OsString]) -> clap::error::Result<(GlobalArgs, Job)> {
    let mut grammar = help::grouped(commands::grammar());
    // Always allowing a leading dash would let `edit ID --watchall` overwrite the text.
    if arguments.iter().any(|argument| is_prose_with_dash(&argument.to_string_lossy())) {
        let allow_dash = |argument: Arg| argument.allow_hyphen_values(true);
        for name in ["add", "edit"] {
            grammar = grammar.mut_subcommand(name, |command| {
                command.mut_arg("text", allow_dash).mut_arg("title", allow_dash)
            });
        }
    }
    let matches = grammar.try_get_matches_from(arguments)?;
    let job = commands::all()
        .find_map(|entry| matches.subcommand_matches(entry.name).map(entry.read))
        .ok_or(clap::Error::new(ErrorKind::MissingSubcommand))??;
    Ok((GlobalArgs::from_arg_matches(&matches)?, job))
}

/// For arguments that do not parse, and so cannot be asked.
pub fn asks_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|argument| *argument != "--").any(|argument| argument == "--json")
}

/// Whether the command is `hook`, even if the arguments do not parse.
pub fn is_hook(arguments: &[OsString]) -> bool {
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    let command = arguments.windows(2).find(|pair| pair[0] != "-C" && !is_flag(&pair[1]));
    command.is_some_and(|pair| pair[1] == "hook")
}

/// Such as `- first point` or `--force is unsafe`, but not `--title=Two words`.
fn is_prose_with_dash(argument: &str) -> bool {
    let name = match argument.split_once('=') {
        Some((name, _)) if name.starts_with("--") => name,
        _ => argument,
    };
    name.starts_with('-') && name.contains(char::is_whitespace)
}
