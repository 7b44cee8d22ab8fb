//! Starting, ending and listing work sessions.

use crate::api::{EndSessionRequest, Session, SessionsRequest, StartSessionRequest};
use crate::base::limit::limit_or;
use crate::notes::Notes;
use crate::notes::sessions::store::stored_sessions;
use crate::notes::sessions::{self, present_session};
use crate::notes::store::MAX_TEXT_BYTES;
use crate::view::View;
use crate::{Error, Result, Workspace};

const DEFAULT_LIMIT: usize = 20;

pub fn start_session(workspace: &mut Workspace, request: StartSessionRequest) -> Result<Session> {
    let goal = checked(request.goal)?;
    recording(workspace, |view, notes| sessions::start(view, notes, goal.clone()))
}

pub fn end_session(workspace: &mut Workspace, request: EndSessionRequest) -> Result<Session> {
    let summary = checked(request.summary)?;
    let id = request.id.as_deref();
    recording(workspace, |view, notes| sessions::end(view, notes, id, summary.clone()))
}

/// The latest first.
pub fn list_sessions(
    view: &View,
    notes: &Notes,
    request: &SessionsRequest,
) -> Result<Vec<Session>> {
    let latest = stored_sessions(view.project)?.into_iter();
    let latest = latest.take(limit_or(request.limit, DEFAULT_LIMIT));
    Ok(latest.map(|session| present_session(view, notes, session)).collect())
}

/// Sessions are written under the notes' lock, since a write of notes also fills one.
fn recording<T>(
    workspace: &mut Workspace,
    write: impl Fn(&View, &Notes) -> Result<T>,
) -> Result<T> {
    workspace.project.require_trust()?;
    workspace.query(|_, _| Ok(()))?;
    let _lock = workspace.lock_to_write()?;
    workspace.peek(write)
}

/// A goal or a summary. A blank one is none.
fn checked(text: Option<String>) -> Result<Option<String>> {
    match text.as_deref().map(str::trim) {
        Some(text) if text.len() > MAX_TEXT_BYTES => Err(Error::bad_value(
            format!("the text is over {} KB", MAX_TEXT_BYTES >> 10),
            "Shorten it.",
        )),
        text => Ok(text.filter(|text| !text.is_empty()).map(|text| text.replace("\r\n", "\n"))),
    }
}
