//! The workspace at a glance.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{Area, Note, OrientRequest, Orientation, Session};

use crate::cards::{self, NoteCard};
use crate::fitting::{Part, clip};
use crate::tool::{Call, Effect, Tool};

const SUMMARY_BYTES: usize = 1500;

/// An overview of the workspace: its constraints and decisions, main folders, entry points, most
/// used symbols, and where the last work session stopped. Call it once, when you start a task.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Orient {}

#[derive(Serialize, JsonSchema)]
pub struct Overview {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_session: Option<LastSession>,
    constraints: Vec<NoteCard>,
    decisions: Vec<NoteCard>,
    needs_review: Vec<NoteCard>,
    folders: Vec<Folder>,
    /// Prefixes, each with its number of routes. find_symbol lists those under one.
    routes: Vec<String>,
    models: Vec<String>,
    jobs: Vec<String>,
    entry_points: Vec<String>,
    most_used: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct LastSession {
    state: String,
    by: String,
    /// Its goal and summary.
    text: String,
    files_changed: usize,
    notes_written: usize,
}

#[derive(Serialize, JsonSchema)]
struct Folder {
    folder: String,
    files: u32,
    key_symbols: Vec<String>,
}

impl Tool for Orient {
    const NAME: &str = "orient";
    const TITLE: &str = "Get an overview";
    const EFFECT: Effect = Effect::Reads;
    const PARTS: &[Part] = &[
        Part::new("constraints", 6).first(12),
        Part::new("decisions", 4).first(8),
        Part::new("needs_review", 2).first(5),
        Part::new("folders", 3).first(12),
        Part::new("routes", 1).first(8),
        Part::new("models", 1).first(6),
        Part::new("jobs", 1).first(4),
        Part::new("entry_points", 1).first(6),
        Part::new("most_used", 1).first(6),
    ];
    type Reply = Overview;

    fn run(self, call: &mut Call) -> Result<Overview> {
        let found = call.workspace.orient(OrientRequest { limit: Some(0) })?;
        let headlines = |notes: &[Note]| notes.iter().map(NoteCard::headline).collect();
        let hot_spots = found.hot_spots.iter();
        let areas = found.application.routes.iter();
        Ok(Overview {
            summary: summary(&found),
            last_session: found.last_session.as_ref().map(LastSession::from),
            constraints: headlines(&found.constraints),
            decisions: headlines(&found.decisions),
            needs_review: headlines(&found.review),
            folders: cards::all(&found.packages),
            routes: areas.map(|area| format!("{} ({})", area.prefix, area.routes)).collect(),
            models: found.application.models,
            jobs: found.application.jobs,
            entry_points: found.entry_points.iter().map(|entry| entry.target.clone()).collect(),
            most_used: hot_spots.map(|it| format!("{} ({})", it.target, it.dependents)).collect(),
            name: found.name,
            description: found.description,
        })
    }
}

impl From<&Session> for LastSession {
    fn from(session: &Session) -> Self {
        let who = session.agent.as_ref().unwrap_or(&session.author);
        let said: Vec<&str> = session.goal.iter().chain(&session.summary).map(|it| &**it).collect();
        Self {
            state: session.state.to_string(),
            by: format!("{who}, {}", session.ended.as_ref().unwrap_or(&session.started)),
            text: clip(&said.join("\n"), SUMMARY_BYTES),
            files_changed: session.files.len(),
            notes_written: session.notes.len(),
        }
    }
}

impl From<&Area> for Folder {
    fn from(Area { folder, files, key_symbols, .. }: &Area) -> Self {
        Self { folder: folder.clone(), files: *files, key_symbols: key_symbols.clone() }
    }
}

fn summary(Orientation { languages, test_files, notes, index, .. }: &Orientation) -> String {
    let files = languages.iter().map(|each| format!("{} {}", each.files, each.language));
    let files = files.chain([format!("{test_files} of them tests")]).collect::<Vec<_>>();
    let mut summary = format!(
        "Source files: {}. Notes: {} ({} stale, {} orphaned, {} violated).",
        files.join(", "),
        notes.total,
        notes.stale,
        notes.orphaned,
        notes.violated
    );
    if let Some(branch) = &index.branch {
        let changes = if index.dirty == Some(true) { ", with uncommitted changes" } else { "" };
        summary += &format!(" On branch {branch}{changes}.");
    }
    summary
}
