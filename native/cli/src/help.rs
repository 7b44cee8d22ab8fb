//! The program's `--help`, which groups the commands by task. Clap alone gives one long list.

use clap::builder::styling::Styles;
use terminal_size::{Width, terminal_size};

use crate::commands;
use crate::render::page::{Line, Page, column_width};
use crate::render::style::{GOOD, HINT, PATH, PLAIN};

const MAX_WIDTH: usize = 100;
const STYLES: Styles =
    Styles::styled().header(GOOD.bold()).usage(GOOD.bold()).literal(HINT).placeholder(PATH);

pub fn grouped(grammar: clap::Command) -> clap::Command {
    let width = terminal_size().map_or(MAX_WIDTH, |(Width(width), _)| MAX_WIDTH.min(width.into()));
    let names = column_width(commands::all().map(|entry| entry.name.len()));
    // Clap takes the colour out again where it is not wanted.
    let mut page = Page::new(true, Some(width));
    page.document("{about}\n\n{usage-heading} {usage}");
    for (heading, entries) in commands::groups() {
        page.gap();
        page.say(*STYLES.get_header(), format_args!("{heading}:"));
        let listed = entries.iter().filter_map(|entry| grammar.find_subcommand(entry.name));
        for command in listed.filter(|command| !command.is_hide_set()) {
            let name = Line::new(*STYLES.get_literal(), command.get_name()).into_cell(names);
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            page.labelled(Line::indent(2).join(name), PLAIN, &about);
        }
    }
    page.gap();
    page.say(*STYLES.get_header(), "Options:");
    page.document("{options}{after-help}");
    grammar
        .styles(STYLES)
        .max_term_width(MAX_WIDTH)
        .help_template(page.as_str().to_owned())
        .after_help("Run `shadowgraph help COMMAND` to see a command's arguments and options.")
}
