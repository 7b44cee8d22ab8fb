//! `impact`: what a change touches.

use anstyle::Style;
use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use shadowgraph_engine::api::{
    Change, ChangedSymbol, Direction, FileProblem, GraphNode, Impact, ImpactNote, ImpactRequest,
    NoteWord, TestsForRequest, test_runners,
};
use shadowgraph_engine::{Result, Workspace};

use super::tests_for;
use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::card::card_marking;
use crate::render::doubt::{self, DoubtFlag};
use crate::render::notes::next_steps;
use crate::render::page::{Line, Page};
use crate::render::style::{BAD, DOUBT, FAINT, GOOD, MARK, PATH, PLAIN, STRONG};
use crate::render::tree::Forest;
use crate::render::wording::{LIST_ALL, UNCOMPARED, UNTRACED, collapsed, heading, short_commit};
use crate::render::{field, markdown};

/// Show the symbols, tests and notes that your change touches
#[derive(Debug, Args)]
pub struct ImpactArgs {
    /// Cover all changes since this branch forked from REV, not just uncommitted work
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// How many steps to go from a change to its dependents; 2 by default. Tests are found at any
    /// depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most dependents, and tests, to list; 50 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Leave out uses that are only likely, and follow the exact ones
    #[arg(long)]
    hide_likely: bool,
    /// List generated and vendored dependents instead of counting them
    #[arg(long)]
    show_generated: bool,
    #[command(flatten)]
    doubt: DoubtFlag,
    /// Print only the arguments that make this runner run every test that the change may reach
    #[arg(long, value_name = "RUNNER", value_parser = PossibleValuesParser::new(test_runners()))]
    #[arg(conflicts_with_all = ["depth", "limit", "show_generated", "format"])]
    tests_for: Option<String>,
    /// Print text for a terminal, or Markdown for a pull request
    #[arg(long, default_value = "text")]
    format: ImpactFormat,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum ImpactFormat {
    Text,
    Markdown,
}

pub fn run(args: ImpactArgs, engine: Engine, output: Output) -> Result<Exit> {
    let ImpactArgs { base, depth, limit, hide_likely, show_generated, doubt, .. } = args;
    if let Some(runner) = args.tests_for {
        return tests_for::run(
            TestsForRequest { runner, base, hide_likely },
            doubt,
            engine,
            output,
        );
    }
    let request = ImpactRequest { base, depth, limit, hide_likely, show_generated };
    match args.format {
        ImpactFormat::Text => {
            let impact = engine.ask(Workspace::impact, request)?;
            output.print(&impact, |page, impact| draw(page, impact, doubt))
        }
        ImpactFormat::Markdown => {
            let impact = engine.for_others(|workspace| workspace.impact(request))?;
            output.print(&impact, |page, it| page.document(&markdown::impact(it, doubt.show_doubt)))
        }
    }
}

fn draw(page: &mut Page, impact: &Impact, flag: DoubtFlag) {
    let since = impact.base.as_deref().map(|base| format!(" since {}", short_commit(base)));
    let since = since.unwrap_or_default();
    let changes = impact.changed.len() + impact.other_files.len();
    if changes == 0 && impact.uncompared.is_empty() && impact.notes.is_empty() {
        return page.say(PLAIN, format_args!("No code has changed{since}, formatting aside."));
    }
    uncompared(page, &impact.uncompared);
    page.say(STRONG, format_args!("Changed{since} ({changes})"));
    let files = impact
        .other_files
        .iter()
        .map(|file| [Line::new(DOUBT, "changed"), Line::new(FAINT, "file"), Line::new(PATH, file)]);
    page.table(2, impact.changed.iter().map(changed_row).chain(files));

    dependents(page, impact);

    page.heading(heading("Tests", impact.tests.len(), impact.total_tests));
    page.table(2, impact.tests.iter().map(test_row));
    untraced(page, &impact.untraced);
    page.gap();
    doubt::draw(page, &impact.doubt, flag);

    notes(page, &impact.notes);
    if impact.collapsed > 0 {
        page.hint(collapsed(impact.collapsed));
    }
    if impact.truncated {
        page.hint(format_args!("Only the nearest dependents and tests are listed. {LIST_ALL}"));
    }
}

/// It comes first, because it puts every count below in doubt.
fn uncompared(page: &mut Page, files: &[FileProblem]) {
    if files.is_empty() {
        return;
    }
    page.say(STRONG, format_args!("Not compared ({})", files.len()));
    for FileProblem { file, line, reason, hint } in files {
        let place = line.map_or_else(|| Line::new(PATH, file), |line| field::location(file, line));
        let label = Line::indent(2).join(place).then(DOUBT, " could not be compared: ");
        page.labelled(label, PLAIN, &format!("{reason}. {hint}"));
    }
    page.say(DOUBT, UNCOMPARED);
    page.gap();
}

fn untraced(page: &mut Page, files: &[String]) {
    if !files.is_empty() {
        page.heading(format_args!("Not traced ({})", files.len()));
        page.table(2, files.iter().map(|file| [Line::new(PATH, file)]));
        page.say(DOUBT, UNTRACED);
    }
}

fn changed_row(symbol: &ChangedSymbol) -> [Line; 3] {
    let location = field::location(&symbol.file, symbol.line)
        .field_if(symbol.test, MARK, "test")
        .field(FAINT, symbol.was.as_ref().map(|was| format!("was {was}")).unwrap_or_default());
    [Line::new(change_style(symbol.change), symbol.change), field::symbol(&symbol.symbol), location]
}

fn change_style(change: Change) -> Style {
    match change {
        Change::Added => GOOD,
        Change::Modified => DOUBT,
        Change::Moved => MARK,
        Change::Removed => BAD,
    }
}

fn dependents(page: &mut Page, impact: &Impact) {
    page.heading(heading("Dependents", impact.dependents.len(), impact.total_dependents));
    let mut forest = Forest::new(&impact.dependents, Direction::Dependents, None);
    for changed in &impact.changed {
        if forest.has_children(&changed.target) {
            page.line(Line::new(FAINT, "  of ").join(field::symbol(&changed.symbol)));
            forest.draw_children(page, &changed.target, "  ");
        }
    }
    forest.draw_rest(page, "  ");
}

fn test_row(test: &GraphNode) -> [Line; 2] {
    let name = |target: &str| target.split_once('#').map_or(target, |(_, it)| it).to_owned();
    let way = test.via.as_ref().map(|via| match test.path.last() {
        Some(first_step) => format!("through {}", name(first_step)),
        None => format!("uses {}", name(&via.parent)),
    });
    let location = field::location(&test.file, test.line)
        .field_if(test.depth == 0 && test.reason.is_none(), DOUBT, "changed")
        .beside(field::confidence(test.confidence))
        .field(FAINT, test.reason.clone().or(way).unwrap_or_default());
    [field::symbol(&test.symbol), location]
}

fn notes(page: &mut Page, notes: &[ImpactNote]) {
    page.heading(format_args!("Notes ({})", notes.len()));
    for (index, ImpactNote { note, also_see, touched_by, .. }) in notes.iter().enumerate() {
        if index > 0 {
            page.gap();
        }
        let words = touched_by.iter().flat_map(|change| &change.words);
        card_marking(page, note, &Vec::from_iter(words.map(|word| word.text.as_str())));
        for change in touched_by {
            let line = Line::new(DOUBT.bold(), "  may be false now: ").then(PLAIN, "it uses ");
            let line = line
                .then(PATH, &change.target)
                .then(PLAIN, ", whose changed lines have its words: ");
            page.line(line.then(DOUBT.bold(), NoteWord::list(&change.words, str::to_owned)));
        }
        for target in also_see {
            page.line(Line::new(DOUBT, "  also check ").then(PATH, target));
        }
    }
    page.gap();
    next_steps(page, notes.iter().map(|it| &it.note));
}
