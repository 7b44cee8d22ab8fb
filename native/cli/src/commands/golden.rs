//! `test`: runs golden levels, for those who work on a language.

use std::path::PathBuf;

use clap::Args;
use shadowgraph_engine::Result;
use shadowgraph_engine::golden::{self, LevelReport};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::style::{BAD, DOUBT, FAINT, GOOD, PLAIN};
use crate::render::wording::count;

/// Test the resolver on golden levels, which are small projects with known answers; exit with 1
/// if one fails
#[derive(Debug, Args)]
#[command(hide = true)]
pub struct TestArgs {
    /// A level, or a folder with levels below it
    #[arg(value_name = "DIR")]
    levels: PathBuf,
    /// Load language queries from this folder instead of the built-in ones
    #[arg(long, value_name = "FOLDER")]
    languages: Option<PathBuf>,
}

pub fn run(args: TestArgs, engine: Engine, output: Output) -> Result<Exit> {
    let languages = args.languages.map(|languages| engine.folder.join(languages));
    let reports = golden::run(&engine.folder.join(args.levels), languages.as_deref())?;
    output.print(&*reports, draw)?;
    Ok(Exit::failed_if(reports.iter().any(|report| !report.passed)))
}

fn draw(page: &mut Page, reports: &[LevelReport]) {
    for report in reports {
        let (colour, verdict) = if report.passed { (GOOD, "ok  ") } else { (BAD.bold(), "FAIL") };
        let details = format!("{}, {}", report.tier, count(report.checked, "expectation"));
        page.line(Line::new(colour, verdict).field(PLAIN, &report.level).field(FAINT, details));
        let missing = report.missing.iter().map(|fact| (Line::new(BAD, "missing"), fact));
        let extra = report.extra.iter().map(|fact| (Line::new(DOUBT, "extra"), fact));
        page.table(6, missing.chain(extra).map(|(label, fact)| [label, Line::new(PLAIN, fact)]));
    }
    page.gap();
    let passed = reports.iter().filter(|report| report.passed).count();
    page.say(PLAIN, format_args!("{passed} of {} passed", count(reports.len(), "level")));
}
