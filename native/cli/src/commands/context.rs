//! `context`: all that bears on a target.

use clap::Args;
use shadowgraph_engine::api::{
    ByMeaning, Code, CommitMessage, Confidence, Context, ContextNote, ContextRequest, GraphNode,
    Relation,
};
use shadowgraph_engine::{Result, Workspace};

use crate::arguments::TARGET_HELP;
use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::card::{self, card};
use crate::render::doubt::{self, DoubtFlag};
use crate::render::page::{Line, Page, column_width};
use crate::render::style::{DOUBT, FAINT, ID, MARK, PATH, PLAIN};
use crate::render::wording::{self, LIST_ALL, count, date, short_commit};
use crate::render::{escape, field};

/// Show a symbol's code, notes, dependents and dependencies, before you change it
#[derive(Debug, Args)]
#[command(after_help = TARGET_HELP)]
pub struct ContextArgs {
    /// A symbol, file or folder
    target: String,
    /// The most entries in each list; 10 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// The most lines of code; 80 by default, 0 for all
    #[arg(long, value_name = "N")]
    max_lines: Option<u32>,
    #[command(flatten)]
    doubt: DoubtFlag,
}

pub fn run(args: ContextArgs, engine: Engine, output: Output) -> Result<Exit> {
    let ContextArgs { target, limit, max_lines, doubt } = args;
    let request = ContextRequest { target, limit, max_lines };
    output.print(&engine.ask(Workspace::context, request)?, |page, it| draw(page, it, doubt))
}

fn draw(page: &mut Page, context: &Context, flag: DoubtFlag) {
    let symbol = context.symbol.as_ref();
    page.line(field::place(symbol.map(|it| &*it.symbol), &context.file, symbol.map(|it| it.line)));
    context.code.iter().for_each(|code| draw_code(page, code));

    let mut is_cut = false;
    let mut section = |page: &mut Page, title, listed: usize, total: u32| {
        is_cut |= listed < total as usize;
        if total > 0 {
            page.heading(wording::heading(title, listed, total));
        }
    };
    for (title, notes, total) in [
        ("Constraints", &context.constraints, context.total_constraints),
        ("Notes", &context.notes, context.total_notes),
    ] {
        section(page, title, notes.len(), total);
        notes.iter().for_each(|note| draw_note(page, note));
    }
    section(page, "Last commits", context.commits.len(), context.commits.len() as u32);
    context.commits.iter().for_each(|commit| draw_commit(page, commit));
    section(page, "Declares", context.outline.len(), context.total_outline);
    let outline = context.outline.iter();
    page.table(
        2,
        outline.map(|it| [field::symbol(&it.symbol), field::location(&it.file, it.line)]),
    );
    for (title, nodes, total) in [
        ("Dependents", &context.dependents, context.total_dependents),
        ("Dependencies", &context.dependencies, context.total_dependencies),
    ] {
        section(page, title, nodes.len(), total);
        draw_neighbours(page, nodes);
    }
    section(page, "Related notes", context.related.len(), context.related.len() as u32);
    card::cards(page, &context.related);

    page.gap();
    if context.related_by_meaning == ByMeaning::Pending {
        page.hint(
            "Related notes may be missing. A question to `shadowgraph recall` has the model read them all.",
        );
    }
    doubt::draw(page, &context.doubt, flag);
    context.history_gap.iter().for_each(|gap| page.say(DOUBT, gap));
    if is_cut {
        page.hint(format_args!("Only the most important are listed. {LIST_ALL}"));
    }
    let mut notes = context.constraints.iter().chain(&context.notes);
    if !notes.any(|note| note.relation == Relation::Own) && !is_cut {
        let target = escape::shell(&context.target);
        page.hint(format_args!("It has no note yet: `shadowgraph add {target} \"Why\"`."));
    }
}

fn draw_code(page: &mut Page, code: &Code) {
    for (number, line) in (code.line..).zip(code.text.lines()) {
        page.line(Line::new(FAINT, format_args!("{number:>5}  ")).then(PLAIN, line));
    }
    if code.omitted_lines > 0 {
        let lines = count(code.omitted_lines, "more line");
        page.say(FAINT, format_args!("       … {lines}; `--max-lines 0` shows them"));
    }
}

fn draw_note(page: &mut Page, note: &ContextNote) {
    card(page, &note.note);
    let changes = note.changed_dependencies.as_deref().unwrap_or_default();
    if !changes.is_empty() {
        page.say(DOUBT, "  dependencies that changed since it was confirmed:");
    }
    let rows = changes.iter().map(|change| {
        let is_unsure = change.confidence == Confidence::Likely;
        let when = Line::new(PLAIN, &change.changed.label)
            .field(FAINT, change.changed.subject.as_deref().unwrap_or_default())
            .field_if(is_unsure, DOUBT, "(perhaps just before)");
        [Line::new(PATH, &change.target), when]
    });
    page.table(5, rows);
    page.gap();
}

fn draw_commit(page: &mut Page, commit: &CommitMessage) {
    let header = Line::indent(2).then(ID, short_commit(&commit.commit));
    page.line(header.field(FAINT, &commit.author).field(FAINT, date(&commit.time)));
    page.written_text(Some(&commit.subject), &commit.body);
}

fn draw_neighbours(page: &mut Page, nodes: &[GraphNode]) {
    let width = column_width(nodes.iter().map(|node| field::symbol(&node.symbol).width()));
    for node in nodes {
        let place = field::location(&node.file, node.line)
            .beside(field::confidence(node.confidence))
            .field_if(node.test, MARK, "test");
        page.line(Line::indent(2).join(field::symbol(&node.symbol).into_cell(width)).join(place));
        for note in &node.notes {
            card::summary(page, Line::indent(4), note);
        }
    }
}
