//! Notes in one file: `export` and `import`.

use clap::Args;
use shadowgraph_engine::api::{
    Export, ExportRequest, FileProblem, Import, ImportOutcome, ImportRequest, ImportedNote,
};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::field;
use crate::render::page::{Line, Page};
use crate::render::style::{BAD, DOUBT, FAINT, GOOD, ID, MARK, PATH, PLAIN};
use crate::render::wording::count;

/// More additions than this are only counted, unless there is something to say about them.
const MAX_LISTED_ADDITIONS: u32 = 20;

/// Write all shared notes to one JSONL file
#[derive(Debug, Args)]
pub struct ExportArgs {
    /// The file to write; .shadow/graph.jsonl by default
    file: Option<String>,
}

pub fn export(args: ExportArgs, engine: Engine, output: Output) -> Result<Exit> {
    let request = ExportRequest { file: args.file };
    output.print(&engine.ask(Workspace::export, request)?, draw_export)
}

/// Merge in the notes of an export, or of the earlier ShadowGraph
#[derive(Debug, Args)]
pub struct ImportArgs {
    /// The file to read; .shadow/graph.jsonl and .vscode/shadow.db by default
    file: Option<String>,
    /// Bring back notes that git shows were deleted
    #[arg(long)]
    restore_deleted: bool,
    /// Show what would be imported, but write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn import(args: ImportArgs, engine: Engine, output: Output) -> Result<Exit> {
    let ImportArgs { file, restore_deleted, dry_run } = args;
    let request = ImportRequest { file, only: None, restore_deleted, dry_run };
    let import = engine.ask(Workspace::import, request)?;
    output.print(&import, |page, import| draw_import(page, import, dry_run))
}

fn draw_export(page: &mut Page, export: &Export) {
    problems(page, "left out", &export.skipped);
    for id in &export.dropped {
        let line = Line::new(DOUBT, "dropped").field(ID, id);
        page.line(line.field(PLAIN, "it was in the file, but is not a note here"));
    }
    page.gap();
    let (notes, file) = (count(export.exported, "note"), Line::new(PATH, &export.file));
    page.line(match export.written {
        true => Line::new(PLAIN, format_args!("Exported {notes} to ")).join(file),
        false => file.then(PLAIN, format_args!(" is up to date, with {notes}")),
    });
}

fn draw_import(page: &mut Page, import: &Import, dry_run: bool) {
    if import.files.is_empty() {
        return page.say(PLAIN, "There is no file to import.");
    }
    let is_listed = |note: &&ImportedNote| {
        note.outcome != ImportOutcome::Added
            || import.added <= MAX_LISTED_ADDITIONS
            || !note.remarks.is_empty()
    };
    let mut listed: Vec<_> = import.notes.iter().filter(is_listed).collect();
    listed.sort_by_key(|note| (note.outcome, &note.text));
    let widest = if import.conflicted > 0 { "conflicted" } else { "replaced" };
    listed.into_iter().for_each(|each| note(page, each, widest.len()));
    problems(page, "unreadable", &import.problems);
    page.gap();
    let counts = [
        (import.added, "added"),
        (import.replaced, "replaced"),
        (import.conflicted, "conflicted"),
        (import.unchanged, "unchanged"),
        (import.skipped, "skipped"),
        (import.total_problems, "unreadable"),
    ];
    let counts = counts.iter().filter(|(number, _)| *number > 0);
    let counts: Vec<String> = counts.map(|(number, what)| format!("{number} {what}")).collect();
    let counts = if counts.is_empty() { "no notes".to_owned() } else { counts.join(", ") };
    let verb = if dry_run { "Would import" } else { "Imported" };
    page.say(PLAIN, format_args!("{verb} {}: {counts}", import.files.join(" and ")));
    if import.conflicted > 0 && !dry_run {
        page.hint("Resolve each conflict with `shadowgraph edit ID --keep ours`, `theirs` or `both`. `shadowgraph notes` shows both sides.");
    }
}

fn note(page: &mut Page, note: &ImportedNote, width: usize) {
    let style = match note.outcome {
        ImportOutcome::Added => GOOD,
        ImportOutcome::Replaced => MARK,
        ImportOutcome::Conflicted => BAD,
        ImportOutcome::Skipped => DOUBT,
    };
    let outcome = Line::new(style, note.outcome).into_cell(width);
    page.line_with_summary(outcome.then(ID, &note.id).then(PLAIN, "  "), PLAIN, &note.text);
    for remark in &note.remarks {
        page.labelled(Line::indent(2), FAINT, remark);
    }
    // In full, since it may never have been committed.
    if let Some(text) = &note.replaced_text {
        page.labelled(Line::indent(2).then(FAINT, "was: "), PLAIN, text);
    }
}

fn problems(page: &mut Page, label: &str, problems: &[FileProblem]) {
    for (index, FileProblem { file, line, reason, hint }) in problems.iter().enumerate() {
        let place = Line::new(BAD, label).beside(field::location(file, *line));
        page.line(place.then(PLAIN, format_args!(": {reason}")));
        if problems.get(index + 1).is_none_or(|next| next.hint != *hint) {
            page.hint(hint);
        }
    }
}
