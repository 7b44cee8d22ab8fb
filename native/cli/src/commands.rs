//! Runs a command: one engine request, and one way to print its result.

use std::path::Path;

use serde_json::json;
use shadowgraph_engine::api::{
    GateStatus, IndexRequest, NoParams, Note, NotesRequest, ProposalsRequest, State,
};
use shadowgraph_engine::{Options, Result, Workspace, golden};

use crate::args::{BlastFormat, CheckArgs, CheckFormat, Command, ImpactFormat, ProposalsCommand};
use crate::output::{self, Output};
use crate::{Exit, annotations, markdown, mermaid, progress, sarif, text};

pub fn run(command: Command, folder: &Path, output: Output) -> Result<Exit> {
    let engine = Engine { folder };
    match command {
        Command::Agents(command) => return crate::agents::run(command, engine, output),
        Command::Briefs(command) => return crate::briefs::run(command, engine, output),
        Command::Exchange(command) => return crate::exchange::run(command, engine, output),
        Command::PullRequest(command) => return crate::pull_request::run(command, engine, output),
        Command::Sessions(command) => return crate::sessions::run(command, engine, output),
        Command::Setup(command) => return crate::setup::run(command, engine, output),
        Command::Suggest(command) => return crate::suggest::run(command, engine, output),

        Command::Add(args) => {
            let is_batch = args.batch;
            let notes = engine.ask(Workspace::add, args.into_request()?)?;
            match notes.as_slice() {
                [note] if !is_batch => output.print(note, text::notes::added),
                notes => output.print(notes, text::notes::added_batch),
            }?;
            return Ok(none_pending(&notes));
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
        Command::Archive(args) => {
            output.print(&engine.ask(Workspace::archive, args.into())?, text::notes::archived)
        }
        Command::Check(args) => return check(args, engine, output),
        Command::Proposals { command } => return proposals(command, engine, output),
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

        Command::Blast(args) => match (args.format, args.direction) {
            (BlastFormat::Text, direction) => {
                let blast = engine.ask(Workspace::blast, args.into())?;
                output.print(&blast, |page, blast| text::blast::blast(page, blast, direction))
            }
            (BlastFormat::Mermaid, _) => {
                let blast = engine.for_others(|workspace| workspace.blast(args.into()))?;
                output.print(&blast, |page, blast| page.document(&mermaid::blast(blast)))
            }
        },
        Command::Impact(args) => match args.format {
            ImpactFormat::Text => {
                output.print(&engine.ask(Workspace::impact, args.into())?, text::impact::impact)
            }
            ImpactFormat::Markdown => {
                let impact = engine.for_others(|workspace| workspace.impact(args.into()))?;
                output.print(&impact, |page, impact| page.document(&markdown::impact(impact)))
            }
        },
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
        Command::Completions { shell } => {
            let script = json!({ "script": crate::args::completion_script(shell) });
            output.print(&script, |page, script| {
                page.document(script["script"].as_str().unwrap_or_default())
            })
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

fn check(args: CheckArgs, engine: Engine, output: Output) -> Result<Exit> {
    let format = args.format;
    let result = engine.ask(Workspace::check, args.into())?;
    let as_json = Output { json: true };
    match format {
        CheckFormat::Text => output.print(&result, text::gate::verdict),
        CheckFormat::Json => as_json.print(&result, |_, _| {}),
        CheckFormat::Sarif => as_json.print(&sarif::log(&result), |_, _| {}),
        CheckFormat::Github => output.print(&result, annotations::verdict),
    }?;
    Ok(verdict(result.status != GateStatus::Fail))
}

fn proposals(command: Option<ProposalsCommand>, engine: Engine, output: Output) -> Result<Exit> {
    match command.unwrap_or(ProposalsCommand::List) {
        ProposalsCommand::List => {
            let request = NotesRequest { states: vec![State::Pending], ..NotesRequest::default() };
            output.print(&*engine.ask(Workspace::notes, request)?, text::notes::proposals)?;
        }
        ProposalsCommand::Retry { ids } => {
            let notes = engine.ask(Workspace::retry_proposals, ProposalsRequest { ids })?;
            output.print(&*notes, text::notes::retried)?;
            return Ok(none_pending(&notes));
        }
        ProposalsCommand::Drop { ids } => {
            let notes = engine.ask(Workspace::drop_proposals, ProposalsRequest { ids })?;
            output.print(&notes, |page, notes| {
                notes.iter().for_each(|note| text::notes::removed(page, note))
            })?;
        }
    }
    Ok(Exit::Done)
}

fn none_pending(notes: &[Note]) -> Exit {
    verdict(notes.iter().all(|note| note.state != State::Pending))
}

pub fn verdict(passed: bool) -> Exit {
    if passed { Exit::Done } else { Exit::CheckFailed }
}

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub folder: &'a Path,
}

impl Engine<'_> {
    pub fn ask<Request, Answer>(
        self,
        method: fn(&mut Workspace, Request) -> Result<Answer>,
        request: Request,
    ) -> Result<Answer> {
        self.with(|workspace| method(workspace, request))
    }

    /// For the forms that people paste or publish.
    pub fn for_others<Answer>(
        self,
        work: impl FnOnce(&mut Workspace) -> Result<Answer>,
    ) -> Result<Answer> {
        self.with(|workspace| workspace.for_others(work))
    }

    /// Leaves stderr settled, with the progress bar gone and the warnings printed.
    pub fn with<Answer>(
        self,
        work: impl FnOnce(&mut Workspace) -> Result<Answer>,
    ) -> Result<Answer> {
        let mut workspace = Workspace::open(self.folder, Options::default())?;
        let answer = progress::show_during(&mut workspace, work);
        output::to_stderr(|page| text::problems::warnings(page, &workspace.take_warnings()));
        workspace.close_before_exit();
        answer
    }
}
