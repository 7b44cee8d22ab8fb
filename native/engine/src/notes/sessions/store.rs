//! Sessions on disk: one JSON file each.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shadowgraph_notes::NoteId;

use crate::api::{Action, ErrorCode};
use crate::base::source;
use crate::project::Project;
use crate::project::shadow_folder::Part;
use crate::{Error, Result};

pub const FORMAT: u32 = 1;

pub struct StoredSession {
    pub id: String,
    pub record: SessionRecord,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SessionRecord {
    pub format: u32,
    pub author: String,
    pub agent: Option<String>,
    pub started: Timestamp,
    /// When it was last written to, or ended.
    pub active: Timestamp,
    pub goal: Option<String>,
    pub summary: Option<String>,
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// Git's name for the linked worktree that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worktree: Option<String>,
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(default)]
    pub notes: Vec<NoteEntry>,
    /// Kept until it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
    /// What a later version or a person added. It is written back.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub struct NoteEntry {
    pub id: String,
    pub kind: String,
    pub headline: String,
    pub created: bool,
    pub proposed: bool,
}

/// The working tree when a session began.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    /// With git, `digests` has only the files that differed from the session's commit.
    pub git: bool,
    /// None for a file that had been deleted.
    pub digests: BTreeMap<String, Option<String>>,
}

/// The latest first. A file that cannot be read is reported, and left as it is.
pub fn stored_sessions(project: &Project) -> Result<Vec<StoredSession>> {
    let (folder, mut sessions) = (Part::Sessions.path(), Vec::new());
    for entry in project.shadow.list(Part::Sessions)? {
        let name = entry.file_name().to_string_lossy().into_owned();
        let Some(id) = name.strip_suffix(".json").and_then(NoteId::new) else { continue };
        match read(&entry.path()) {
            Ok(record) => sessions.push(StoredSession { id: id.to_string(), record }),
            Err(problem) => project
                .warn(format!("{}: {problem}", project.shadow.shown(&format!("{folder}/{name}")))),
        }
    }
    sessions.sort_by_key(|session| Reverse((session.record.started, session.id.clone())));
    Ok(sessions)
}

pub fn find_session(project: &Project, prefix: &str) -> Result<StoredSession> {
    let prefix = prefix.trim().to_ascii_lowercase();
    let mut matching = stored_sessions(project)?;
    matching.retain(|session| {
        !prefix.is_empty() && session.id.to_ascii_lowercase().starts_with(&prefix)
    });
    if matching.len() > 1 {
        let message = format!("{} sessions have an id that starts with `{prefix}`", matching.len());
        let ids = matching.into_iter().take(10).map(|session| session.id).collect();
        return Err(Error::new(ErrorCode::AmbiguousId, message, "Give more of the id.")
            .with_candidates(ids));
    }
    matching.pop().ok_or_else(|| {
        Error::new(
            ErrorCode::UnknownSession,
            format!("no session has the id `{prefix}`"),
            Action::ListSessions,
        )
    })
}

pub fn save_session(project: &Project, session: &StoredSession) -> Result<()> {
    let path = format!("{}/{}.json", Part::Sessions.path(), session.id);
    project.shadow.commit(&[(path, Some(format!("{:#}\n", serde_json::json!(session.record))))])
}

fn read(path: &Path) -> std::result::Result<SessionRecord, String> {
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("the session cannot be read: {cause}. Correct the file, or delete it.")
    };
    let text = source::read(path).and_then(|bytes| source::decode(&bytes, None));
    let text = text.map_err(|skip| damaged(&skip.reason))?;
    let fields: Value = serde_json::from_str(text.as_str()).map_err(|cause| damaged(&cause))?;
    if fields["format"].as_u64().is_some_and(|format| format > u64::from(FORMAT)) {
        return Err("the session is in a newer format. Upgrade ShadowGraph.".to_owned());
    }
    let record: SessionRecord = serde_json::from_value(fields).map_err(|cause| damaged(&cause))?;
    // It is passed to git, where anything else could be an option.
    match &record.commit {
        Some(commit) if !commit.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Err(damaged(&"its `commit` is not a commit's id"))
        }
        _ => Ok(record),
    }
}
