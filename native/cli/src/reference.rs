//! Keeps the command reference in `docs/cli.md` equal to the definitions.

use std::{env, fs};

use clap::{Arg, Command};

use crate::commands::{grammar, groups};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/cli.md");
const MARKER: &str = "<!-- Generated from here on: UPDATE_DOCS=1 cargo test -p shadowgraph -->\n";

#[test]
fn the_manual_lists_every_command_and_flag() {
    let manual = fs::read_to_string(MANUAL).unwrap();
    let (prose, written) = manual.split_once(MARKER).expect("the manual has lost its marker");
    let mut cli = grammar().disable_help_subcommand(true);
    cli.build();
    let mut generated = String::new();
    for (heading, entries) in groups() {
        generated += &format!("\n### {heading}\n");
        for entry in entries {
            generated += &section(cli.find_subcommand_mut(entry.name).unwrap());
        }
    }

    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(MANUAL, format!("{prose}{MARKER}{generated}")).unwrap();
    } else {
        assert!(written == generated, "docs/cli.md is out of date; rerun with UPDATE_DOCS=1");
    }
}

fn section(command: &mut Command) -> String {
    let usage = command.render_usage().to_string().replace("Usage: ", "").replace("       ", "");
    let (name, about) = (command.get_name(), command.get_about().unwrap());
    let rows: String = command
        .get_arguments()
        .filter(|argument| !argument.is_global_set() && argument.get_id() != "help")
        .map(row)
        .collect();
    let header = if rows.is_empty() { "" } else { "\n| Argument | Meaning |\n|---|---|\n" };
    format!("\n#### {name}\n\n{about}.\n\n```\n{usage}\n```\n{header}{rows}")
}

fn row(argument: &Arg) -> String {
    let name = argument.to_string().replace('|', "\\|");
    let mut meaning = format!("{}.", argument.get_help().expect("every argument needs help"));
    let mut values = Vec::new();
    for value in argument.get_possible_values() {
        let is_default = argument.get_default_values().iter().any(|it| it == value.get_name());
        values.push(format!(
            "`{}`{}",
            value.get_name(),
            if is_default { " (default)" } else { "" }
        ));
    }
    if !values.is_empty() {
        meaning += &format!(" One of {}.", values.join(", "));
    }
    format!("| `{name}` | {meaning} |\n")
}
