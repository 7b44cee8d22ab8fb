//! The thread that indexes a root and looks at all of its notes, on an engine of its own.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::Builder;

use shadowgraph_engine::api::{NoParams, Overview};
use shadowgraph_engine::{Result, STACK_SIZE, Workspace};

use crate::engine::{Buffers, Engine};
use crate::inbox::Event;

pub struct Job {
    pub buffers: Buffers,
    /// Whether to pick up what changed on disk first.
    pub rescan: bool,
}

#[derive(Default)]
pub struct Survey {
    pub overview: Overview,
    /// What is wrong with the settings. It is among the overview's problems too.
    pub mistake: Option<String>,
}

/// The thread ends when the sender is dropped. Each job ends in an [`Event::Surveyed`].
pub fn start(root: PathBuf, mut engine: Engine, events: Sender<Event>) -> io::Result<Sender<Job>> {
    let (sender, jobs) = mpsc::channel();
    Builder::new().name("surveyor".into()).stack_size(STACK_SIZE).spawn(move || {
        for Job { buffers, rescan } in jobs {
            let found = engine.ask(buffers, |workspace| survey(workspace, rescan));
            let _ = events.send(Event::Surveyed(root.clone(), found));
        }
    })?;
    Ok(sender)
}

fn survey(workspace: &mut Workspace, rescan: bool) -> Result<Survey> {
    let mut survey = Survey::default();
    if !workspace.is_initialized() {
        return Ok(survey);
    }
    let problem = workspace.settings_problem();
    let is_current = !rescan && problem.is_none();
    if is_current || workspace.index_leniently()? {
        survey.overview = workspace.overview_as_if_saved(NoParams {})?;
    }
    survey.mistake = problem.as_ref().map(|problem| problem.message.clone());
    survey.overview.problems.extend(problem);
    Ok(survey)
}
