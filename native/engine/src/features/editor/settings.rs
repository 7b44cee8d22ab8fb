//! Keeps an editor's marks current while the settings are being edited, and so are often broken.

use crate::api::{Effect, IndexRequest, NoteProblem, Range};
use crate::features::health::update_index;
use crate::project::{Project, config};
use crate::{Result, Workspace};

/// Why the settings cannot be read, at the line that is wrong.
pub fn settings_problem(project: &Project) -> Option<NoteProblem> {
    let error = project.config.reloaded(&project.shadow, &project.languages).err()?;
    let line = error.line().unwrap_or(1);
    Some(NoteProblem {
        id: None,
        concern: None,
        effect: Effect::Fail,
        file: config::PATH.to_owned(),
        range: Range { line, column: 1, end_line: line + 1, end_column: 1 },
        heading: None,
        message: format!("{error}. {}", project.word(error.hint().clone())),
        path: Vec::new(),
    })
}

/// Picks up what changed on disk, under the last settings that could be read. False if none ever
/// could: the defaults would index what the project has excluded.
pub fn index_leniently(workspace: &mut Workspace) -> Result<bool> {
    let update = |it: &mut Workspace| update_index(it, IndexRequest::default()).map(|_| true);
    match settings_problem(&workspace.project) {
        None => update(workspace),
        Some(_) if workspace.known.listing.is_some() => workspace.with_last_settings(update),
        Some(_) => Ok(false),
    }
}
