//! `report`: all the notes as linked Markdown pages.

mod entries;
mod pages;

use std::path::{Path, PathBuf};

use clap::Args;
use shadowgraph_engine::api::{NotesRequest, SessionsRequest, State, WrittenReport};
use shadowgraph_engine::{Result, Workspace};

use self::pages::{INDEX, pages};
use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::style::{FAINT, GOOD, PATH, PLAIN};
use crate::render::wording::count;

/// Write all the notes as linked Markdown pages
#[derive(Debug, Args)]
pub struct ReportArgs {
    /// The folder to write to; .shadow/report by default, or .shadow/local/report with `--private`
    #[arg(value_name = "DIR")]
    destination: Option<PathBuf>,
    /// Include private notes, proposals and work sessions
    #[arg(long)]
    private: bool,
}

pub fn run(args: ReportArgs, engine: Engine, output: Output) -> Result<Exit> {
    let write = |workspace: &mut _| write(workspace, args.destination.as_deref(), args.private);
    let written = if args.private { engine.with(write) } else { engine.for_others(write) };
    output.print(&written?, draw)
}

fn write(workspace: &mut Workspace, folder: Option<&Path>, private: bool) -> Result<WrittenReport> {
    let folder = workspace.report_folder(folder, private)?;
    let states = vec![State::Active, State::Archived, State::Pending];
    let notes = workspace.notes(NotesRequest { states, ..NotesRequest::default() })?;
    let sessions = match private {
        true => workspace.sessions(SessionsRequest { limit: Some(0) })?,
        false => Vec::new(),
    };
    let pages = pages(&notes, &sessions, way_to(workspace.root(), &folder));
    workspace.write_report(&folder, &pages)
}

fn draw(page: &mut Page, report: &WrittenReport) {
    let pages = format!("{}, starting at ", count(report.pages.len(), "page"));
    let line = Line::new(GOOD.bold(), "Wrote ").then(PLAIN, pages);
    page.line(line.then(PATH, format_args!("{}/{INDEX}", report.folder)));
    if !report.removed.is_empty() {
        page.say(FAINT, format_args!("Removed {}.", count(report.removed.len(), "outdated page")));
    }
}

/// The parts of the relative path from `folder` to `root`.
fn way_to(root: &Path, folder: &Path) -> Vec<String> {
    let shared = root.iter().zip(folder).take_while(|(left, right)| left == right).count();
    let up = folder.iter().skip(shared).map(|_| "..".to_owned());
    up.chain(root.iter().skip(shared).map(|part| part.to_string_lossy().into_owned())).collect()
}
