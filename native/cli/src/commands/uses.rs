//! The places where symbols are used: `references` and `calls`.

use clap::Args;
use shadowgraph_engine::api::{Call, Confidence, PathRequest, References, ReferencesRequest};
use shadowgraph_engine::{Result, Workspace};

use crate::arguments::TARGET_HELP;
use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::doubt::{self, DoubtFlag};
use crate::render::field;
use crate::render::page::{Line, Page};
use crate::render::style::{FAINT, MARK, PATH, PLAIN};
use crate::render::wording::{self, LIST_ALL, count};

/// List the uses of a symbol
#[derive(Debug, Args)]
#[command(after_help = TARGET_HELP)]
pub struct ReferencesArgs {
    /// A symbol
    target: String,
    /// The most uses to list; 200 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    doubt: DoubtFlag,
}

pub fn references(args: ReferencesArgs, engine: Engine, output: Output) -> Result<Exit> {
    let request = ReferencesRequest { target: args.target, limit: args.limit };
    let found = engine.ask(Workspace::references, request)?;
    output.print(&found, |page, found| draw_references(page, found, args.doubt))
}

fn draw_references(page: &mut Page, found: &References, flag: DoubtFlag) {
    let References { symbol, references, total, .. } = found;
    page.line(field::place(Some(&symbol.symbol), &symbol.file, symbol.line));
    page.heading(wording::heading("References", references.len(), *total));
    let rows = references.iter().map(|reference| {
        let site = format!("{}:{}:{}", reference.file, reference.line, reference.column);
        let user = field::symbol(&reference.symbol)
            .field(FAINT, reference.kind)
            .beside(field::confidence(reference.confidence))
            .field_if(reference.test, MARK, "test");
        [Line::new(PATH, site), user]
    });
    page.table(2, rows);
    page.gap();
    doubt::draw(page, &found.doubt, flag);
    if references.len() < *total as usize {
        page.hint(LIST_ALL);
    }
}

/// List calls, and the symbols that they reach
#[derive(Debug, Args)]
pub struct CallsArgs {
    /// Only in this file or folder
    path: Option<String>,
}

pub fn calls(args: CallsArgs, engine: Engine, output: Output) -> Result<Exit> {
    output.print(&*engine.ask(Workspace::calls, PathRequest { path: args.path })?, draw_calls)
}

/// Each file's calls, under its name.
fn draw_calls(page: &mut Page, calls: &[Call]) {
    for calls in calls.chunk_by(|a, b| a.file == b.file) {
        page.say(PATH.bold(), &calls[0].file);
        let rows = calls.iter().map(|call| {
            let callee =
                field::place(Some(&call.target_symbol), &call.target_file, call.target_line);
            [
                Line::new(FAINT, format_args!("{:>4}", call.line)),
                Line::new(PLAIN, &call.caller),
                Line::new(FAINT, "→ ").join(callee).beside(field::confidence(call.confidence)),
            ]
        });
        page.table(0, rows);
        page.gap();
    }
    let likely = calls.iter().filter(|call| call.confidence == Confidence::Likely).count();
    let exact = calls.len() - likely;
    page.say(PLAIN, format_args!("{}: {exact} exact, {likely} likely", count(calls.len(), "call")));
}
