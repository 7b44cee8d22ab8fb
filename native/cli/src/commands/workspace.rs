//! The workspace as a whole: `init`, `index`, `status` and `doctor`.

use clap::Args;
use shadowgraph_engine::api::{
    Diagnosis, FileProblem, Health, IndexRequest, IndexSummary, InitResult, NoParams, Status,
    UnreadCount, WorkspaceStatus,
};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::field;
use crate::render::notes::{self, tally};
use crate::render::page::{Line, Page};
use crate::render::style::{BAD, DOUBT, FAINT, GOOD, PATH, PLAIN, STRONG};
use crate::render::wording::{HOW_TO_ADD, count};

/// Create .shadow/ and index the code
#[derive(Debug, Args)]
pub struct InitArgs;

pub fn init(_: InitArgs, engine: Engine, output: Output) -> Result<Exit> {
    output.print(&engine.ask(Workspace::init, NoParams {})?, draw_init)
}

fn draw_init(page: &mut Page, result: &InitResult) {
    let verb = if result.created { "Initialized " } else { "Already initialized " };
    page.line(Line::new(GOOD.bold(), verb).then(PATH, &result.root));
    draw_index(page, &result.index);
    if result.created {
        page.gap();
        page.hint(format_args!(
            "Notes go in .shadow/notes/, to be committed with the code.\n{HOW_TO_ADD}"
        ));
    }
}

/// Update the index, and list files that were skipped or do not parse
#[derive(Debug, Args)]
pub struct IndexArgs {
    /// Throw the cache away first
    #[arg(long)]
    rebuild: bool,
}

pub fn index(args: IndexArgs, engine: Engine, output: Output) -> Result<Exit> {
    let request = IndexRequest { rebuild: args.rebuild };
    output.print(&engine.ask(Workspace::index, request)?, draw_index)
}

fn draw_index(page: &mut Page, summary: &IndexSummary) {
    let IndexSummary { parsed, unchanged, removed, .. } = summary;
    let work = format!("({parsed} parsed, {unchanged} unchanged, {removed} removed)");
    page.line(Line::new(GOOD.bold(), "Indexed ").then(PLAIN, size(summary)).field(FAINT, work));
    file_problems(page, "Skipped", &summary.skipped);
    file_problems(page, "Indexed in part", &summary.syntax_errors);
}

/// Count the notes by status, and the files and symbols that are indexed
#[derive(Debug, Args)]
pub struct StatusArgs;

pub fn status(_: StatusArgs, engine: Engine, output: Output) -> Result<Exit> {
    output.print(&engine.ask(Workspace::status, NoParams {})?, draw_status)
}

fn draw_status(page: &mut Page, status: &WorkspaceStatus) {
    let WorkspaceStatus { root, index, languages, unread, notes, unreadable_notes } = status;
    let label = |name| Line::new(STRONG, format_args!("{name:<11}"));
    let with_status = |status| notes::with_status(notes, status);
    page.line(label("Workspace").then(PATH, root));
    page.line(label("Notes").join(tally(with_status)));
    let others = [
        (notes.violated, "violated", "check"),
        (notes.conflicted, "conflicted", "notes --status unknown"),
        (notes.pending, "pending", "proposals"),
        (notes.archived, "archived", "notes --state archived"),
    ];
    let rows =
        others.into_iter().filter(|(number, ..)| *number > 0).map(|(number, what, command)| {
            [
                Line::new(PLAIN, format_args!("{number} {what}")),
                Line::new(FAINT, format_args!("shadowgraph {command}")),
            ]
        });
    page.table(11, rows);
    page.line(label("Graph").then(PLAIN, size(index)));
    let rows = languages.iter().map(|it| {
        [it.language.clone(), count(it.files, "file"), count(it.lines, "line")]
            .map(|cell| Line::new(FAINT, cell))
    });
    page.table(11, rows);
    if !unread.is_empty() {
        let total: u32 = unread.iter().map(|it| it.files).sum();
        page.line(label("Not read").then(PLAIN, count(total, "source file")));
        let cells = |it: &UnreadCount| [it.kind.clone(), count(it.files, "file")];
        page.table(11, unread.iter().map(|it| cells(it).map(|cell| Line::new(FAINT, cell))));
    }
    file_problems(page, "Unreadable notes", unreadable_notes);

    page.gap();
    let incomplete = index.skipped.len() + index.syntax_errors.len();
    if incomplete > 0 {
        let files = count(incomplete, "file");
        page.hint(format_args!(
            "{files} could not be fully indexed; `shadowgraph index` says why."
        ));
    }
    let needs_review = [Status::Stale, Status::Orphaned, Status::Unknown];
    for status in needs_review.into_iter().filter(|status| with_status(*status) > 0) {
        page.hint(format_args!("Review with `shadowgraph notes --status {status}`."));
    }
    if notes.total == 0 && unreadable_notes.is_empty() {
        page.hint(format_args!("No notes yet. {HOW_TO_ADD}"));
    }
}

/// Look for problems with the workspace; exit with 1 if one is an error
#[derive(Debug, Args)]
pub struct DoctorArgs;

pub fn doctor(_: DoctorArgs, engine: Engine, output: Output) -> Result<Exit> {
    let diagnosis = engine.ask(Workspace::doctor, NoParams {})?;
    output.print(&diagnosis, draw_diagnosis)?;
    Ok(Exit::failed_if(!diagnosis.healthy))
}

fn draw_diagnosis(page: &mut Page, diagnosis: &Diagnosis) {
    let width = diagnosis.findings.iter().map(|it| it.subject.len()).max().unwrap_or(0);
    for finding in &diagnosis.findings {
        let colour = match finding.health {
            Health::Ok => GOOD,
            Health::Warning => DOUBT.bold(),
            Health::Error => BAD.bold(),
        };
        let label = Line::new(colour, format_args!("{:<9}", finding.health))
            .then(STRONG, format_args!("{:<width$}  ", finding.subject));
        let margin = label.as_indent();
        page.labelled(label, PLAIN, &finding.message);
        if let Some(hint) = &finding.hint {
            page.quote(&margin, FAINT, hint);
        }
    }
}

fn size(summary: &IndexSummary) -> String {
    let IndexSummary { files, symbols, edges, .. } = *summary;
    [count(files, "file"), count(symbols, "symbol"), count(edges, "edge")].join(", ")
}

/// A hint that neighbours share is given once, after the last of them.
fn file_problems(page: &mut Page, title: &str, problems: &[FileProblem]) {
    if problems.is_empty() {
        return;
    }
    page.gap();
    page.say(DOUBT.bold(), format_args!("{title} ({})", problems.len()));
    for problems in problems.chunk_by(|a, b| a.hint == b.hint) {
        let rows = problems
            .iter()
            .map(|it| [field::location(&it.file, it.line), Line::new(PLAIN, &it.reason)]);
        page.table(2, rows);
        page.quote(&Line::indent(4), FAINT, &problems[0].hint);
    }
}
