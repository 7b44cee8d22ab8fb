//! `check`: the gate.

use clap::{Args, ValueEnum};
use shadowgraph_engine::api::{CheckRequest, Effect, GateStatus, Severity, Verdict, Violation};
use shadowgraph_engine::{Result, Workspace};

use crate::arguments::word;
use crate::engine::Engine;
use crate::output::{self, Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::style::{BAD, DOUBT, ID, MARK, PLAIN};
use crate::render::{annotations, field, sarif, verdict};

/// Check the code against the shared constraints; exit with 1 if that fails
#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Fail for constraints of this severity or higher; critical by default
    #[arg(long, value_name = "SEVERITY", value_parser = word::<Severity>())]
    fail_on: Option<Severity>,
    /// Fail only for violations that are new since this branch forked from REV
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Let the branch remove or change critical constraints
    #[arg(long, requires = "base")]
    allow_constraint_changes: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, ValueEnum)]
enum CheckFormat {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
}

pub fn run(args: CheckArgs, engine: Engine, output: Output) -> Result<Exit> {
    let CheckArgs { fail_on, base, allow_constraint_changes, format } = args;
    let request = CheckRequest { fail_on, base, allow_constraint_changes };
    let verdict = engine.ask(Workspace::check, request)?;
    match format {
        CheckFormat::Text => output.print(&verdict, draw),
        CheckFormat::Json => output::print_json(&verdict),
        CheckFormat::Sarif => output::print_json(&sarif::log(&verdict)),
        CheckFormat::Github => output.print(&verdict, annotations::draw),
    }?;
    Ok(Exit::failed_if(verdict.status == GateStatus::Fail))
}

fn draw(page: &mut Page, verdict: &Verdict) {
    for group in verdict::groups(&verdict.violations) {
        draw_constraint(page, &group);
        page.gap();
    }
    page.line(verdict::summary(verdict));
}

/// Violations of one note, with one effect.
fn draw_constraint(page: &mut Page, violations: &[&Violation]) {
    let first = violations[0];
    let effect = match first.effect {
        _ if first.inherited => Line::new(MARK, "inherited"),
        Effect::Fail => Line::new(BAD.bold(), "fail"),
        Effect::Warn => Line::new(DOUBT.bold(), "warn"),
        Effect::Inform => Line::new(MARK, "info"),
    };
    page.line(effect.field(ID, &first.id).field(PLAIN, first.severity));
    let title = first.note.as_ref().and_then(|note| note.title.as_deref());
    page.written_text(title, &first.text);
    let mut hints = Vec::new();
    for Violation { offence, hint, effect, .. } in violations {
        let place = Line::indent(2).join(field::location(&offence.file, offence.line));
        page.line(place.then(PLAIN, format_args!(": {}", offence.message)));
        verdict::draw_calls(page, 4, &offence.path);
        if *effect != Effect::Inform && !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    hints.into_iter().for_each(|hint| page.hint(hint));
}
