//! Runs a command: one engine request, and one way to print its result.

use std::path::Path;

use shadowgraph_engine::api::{IndexRequest, NoParams};
use shadowgraph_engine::{Options, Result, Workspace, golden};

use crate::args::{BlastFormat, Command, ImpactFormat};
use crate::output::{self, Output};
use crate::{Exit, markdown, mermaid, progress, text};

pub fn run(command: Command, folder: &Path, output: Output) -> Result<Exit> {
    let engine = Engine { folder };
    match command {
        Command::Add(args) => {
            let is_batch = args.batch;
            let notes = engine.ask(Workspace::add, args.into_request()?)?;
            match notes.as_slice() {
                [note] if !is_batch => output.print(note, text::notes::added),
                notes => output.print(notes, text::notes::added_batch),
            }
        }
        Command::Notes(args) => {
            let filtered = args.has_filter();
            let notes = engine.ask(Workspace::notes, args.into())?;
            output.print(&notes, |page, notes| text::notes::list(page, notes, filtered))
        }
        Command::Edit(args) => {
            output.print(&engine.ask(Workspace::edit, args.into_request()?)?, text::notes::edited)
        }
        Command::Remove(args) => {
            output.print(&engine.ask(Workspace::remove, args.into())?, text::notes::removed)
        }
        Command::Diff(args) => {
            output.print(&engine.ask(Workspace::diff, args.into())?, text::diff::diff)
        }
        Command::Confirm(args) => {
            output.print(&*engine.ask(Workspace::confirm, args.into())?, text::notes::confirmed)
        }
        Command::Move(args) => {
            output.print(&engine.ask(Workspace::move_note, args.into())?, text::notes::moved)
        }
        Command::Sync(args) => {
            let dry_run = args.dry_run;
            let anchors = engine.ask(Workspace::sync, args.into())?;
            output.print(&anchors, |page, anchors| text::notes::synced(page, anchors, dry_run))
        }

        Command::Blast(args) => {
            let (format, direction) = (args.format, args.direction);
            output.print(&engine.ask(Workspace::blast, args.into())?, |page, blast| match format {
                BlastFormat::Text => text::blast::blast(page, blast, direction),
                BlastFormat::Mermaid => page.document(&mermaid::blast(blast)),
            })
        }
        Command::Impact(args) => {
            let format = args.format;
            output.print(
                &engine.ask(Workspace::impact, args.into())?,
                |page, impact| match format {
                    ImpactFormat::Text => text::impact::impact(page, impact),
                    ImpactFormat::Markdown => page.document(&markdown::impact(impact)),
                },
            )
        }
        Command::Find(args) => {
            output.print(&engine.ask(Workspace::find, args.into())?, text::symbols::found)
        }
        Command::Definition(args) => {
            let matches = engine.ask(Workspace::definition, args.into())?;
            output.print(&*matches, text::symbols::definitions)
        }
        Command::References(args) => {
            output.print(&engine.ask(Workspace::references, args.into())?, text::uses::references)
        }
        Command::Implementations(args) => {
            let matches = engine.ask(Workspace::implementations, args.into())?;
            output.print(&*matches, text::symbols::implementations)
        }
        Command::Symbols(args) => {
            output.print(&*engine.ask(Workspace::symbols, args.into())?, text::symbols::outline)
        }
        Command::Calls(args) => {
            output.print(&*engine.ask(Workspace::calls, args.into())?, text::uses::calls)
        }
        Command::Packages(args) => {
            output.print(&engine.ask(Workspace::packages, args.into())?, text::packages::packages)
        }

        Command::Init => {
            output.print(&engine.ask(Workspace::init, NoParams {})?, text::workspace::init)
        }
        Command::Index { rebuild } => {
            let summary = engine.ask(Workspace::index, IndexRequest { rebuild })?;
            output.print(&summary, text::workspace::index)
        }
        Command::Status => {
            output.print(&engine.ask(Workspace::status, NoParams {})?, text::workspace::status)
        }
        Command::Doctor => {
            let diagnosis = engine.ask(Workspace::doctor, NoParams {})?;
            output.print(&diagnosis, text::workspace::diagnosis)?;
            return Ok(verdict(diagnosis.healthy));
        }
        Command::Test { levels, languages } => {
            let languages = languages.map(|languages| folder.join(languages));
            let reports = golden::run(&folder.join(levels), languages.as_deref())?;
            output.print(&*reports, text::golden::levels)?;
            return Ok(verdict(reports.iter().all(|report| report.passed)));
        }
    }?;
    Ok(Exit::Done)
}

fn verdict(passed: bool) -> Exit {
    if passed { Exit::Done } else { Exit::CheckFailed }
}

struct Engine<'a> {
    folder: &'a Path,
}

impl Engine<'_> {
    /// Leaves stderr settled, with the progress bar gone and the warnings printed.
    fn ask<Request, Answer>(
        self,
        method: fn(&mut Workspace, Request) -> Result<Answer>,
        request: Request,
    ) -> Result<Answer> {
        let mut workspace = Workspace::open(self.folder, Options::default())?;
        let answer = progress::show_during(&mut workspace, |workspace| method(workspace, request));
        output::to_stderr(|page| text::problems::warnings(page, &workspace.take_warnings()));
        answer
    }
}
