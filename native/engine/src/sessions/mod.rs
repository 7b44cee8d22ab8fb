//! Stretches of work.
//!
//! The person at a checkout has at most one open session, which outlives any process. An agent's
//! belongs to the process that serves it, which holds a lock to show that it is still there.

mod store;
mod touched;

use std::cell::{Cell, RefCell};
use std::fs::{self, File, TryLockError};

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use self::store::{NoteEntry, SessionRecord, StoredSession};
use crate::api::{
    EndSessionRequest, Session, SessionNote, SessionState, SessionsRequest, StartSessionRequest,
    State,
};
use crate::note_store::{MAX_TEXT_BYTES, StoredNote};
use crate::ops::adding::new_id;
use crate::ops::limit_or;
use crate::shadow_folder::{Lock, Part};
use crate::{Error, Result, Workspace, time};

const DEFAULT_LIMIT: usize = 20;
const MAX_HEADLINE_BYTES: usize = 200;

/// What this process knows of its agent's work.
pub(crate) struct Attendance {
    /// When it connected, or last ended a session. Agents edit first and write notes afterwards.
    since: Cell<Timestamp>,
    open: RefCell<Option<(String, Lock)>>,
}

impl Default for Attendance {
    fn default() -> Self {
        Self { since: Cell::new(Timestamp::now()), open: RefCell::default() }
    }
}

impl Workspace {
    pub fn start_session(&mut self, request: StartSessionRequest) -> Result<Session> {
        let goal = checked(request.goal)?;
        let _lock = self.prepare_to_record()?;
        if let Some(open) = self.own_session()? {
            return Err(Error::new(
                "session_open",
                format!("session {} is still open", open.id),
                "End it first, with `shadowgraph session end \"What was done\"`.",
            ));
        }
        let mut session = self.open_session(None)?;
        session.record.goal = goal;
        self.save_session(&session)?;
        Ok(self.present_session(session))
    }

    pub fn end_session(&mut self, request: EndSessionRequest) -> Result<Session> {
        let summary = checked(request.summary)?;
        let _lock = self.prepare_to_record()?;
        let own = self.own_session()?;
        let own_id = own.as_ref().map(|own| own.id.clone());
        let mut session = match (&request.id, own) {
            (Some(prefix), _) => self.find_session(prefix)?,
            (None, Some(own)) => own,
            (None, None) if self.agent.is_some() => self.open_implicitly()?,
            (None, None) => {
                return Err(Error::new(
                    "no_session",
                    "you have no open session",
                    "Start one with `shadowgraph session start`.",
                ));
            }
        };
        let is_own = request.id.is_none() || own_id.as_ref() == Some(&session.id);
        match self.state_of(&session) {
            _ if is_own => {
                session.record.files = self.touched_files(&session.record);
                session.record.active = time::now();
            }
            SessionState::Interrupted => {}
            // Its worktree may be gone.
            SessionState::Open if self.agent.is_none() && session.record.agent.is_none() => {}
            state => {
                let why = if state == SessionState::Ended { "has ended" } else { "is not yours" };
                return Err(Error::bad_value(
                    format!("session {} {why}", session.id),
                    "Give the id of an interrupted session, or none to end your own.",
                ));
            }
        }
        session.record = SessionRecord { summary, baseline: None, ..session.record };
        self.save_session(&session)?;
        if is_own {
            self.attendance.open.take();
            self.attendance.since.set(Timestamp::now());
        }
        if let Ok(lock) = self.shadow.private(&lock_path(&session.id)) {
            // Only an agent's session has one.
            let _ = fs::remove_file(lock);
        }
        Ok(self.present_session(session))
    }

    /// The latest first.
    pub fn sessions(&mut self, request: SessionsRequest) -> Result<Vec<Session>> {
        self.query(|view| {
            let latest = view.stored_sessions()?.into_iter();
            let latest = latest.take(limit_or(request.limit, DEFAULT_LIMIT));
            Ok(latest.map(|session| view.present_session(session)).collect())
        })
    }

    /// The last one to end, or else the last to start.
    pub(crate) fn last_session(&self) -> Result<Option<Session>> {
        let sessions = self.stored_sessions()?.into_iter().rev();
        let last = sessions.max_by_key(|session| {
            (self.state_of(session) != SessionState::Open).then_some(session.record.active)
        });
        Ok(last.map(|session| self.present_session(session)))
    }

    /// Called under the notes' lock, once the notes are on disk and before they are read again.
    pub(crate) fn record_in_session(&self, written: &[StoredNote]) -> Result<()> {
        let mut session = match self.own_session()? {
            _ if written.is_empty() => return Ok(()),
            Some(open) => open,
            None if self.agent.is_some() => self.open_implicitly()?,
            None => return Ok(()),
        };
        let known = self.note_states();
        for note in written {
            let text = note.record.title.as_ref().unwrap_or(&note.record.text);
            let line = text.trim().lines().next().unwrap_or_default();
            let earlier =
                session.record.notes.iter().position(|entry| entry.id == note.id.as_str());
            let earlier = earlier.map(|at| session.record.notes.remove(at));
            session.record.notes.push(NoteEntry {
                id: note.id.to_string(),
                kind: note.record.kind.to_string(),
                headline: line[..line.floor_char_boundary(MAX_HEADLINE_BYTES)].to_owned(),
                created: earlier.map_or(!known.contains_key(note.id.as_str()), |it| it.created),
                proposed: note.state() == State::Pending,
            });
        }
        session.record.active = time::now();
        // It may never be ended, and by then others will have changed files too.
        if self.agent.is_some() {
            session.record.files = self.touched_files(&session.record);
        }
        self.save_session(&session)
    }

    /// Sessions are written under the notes' lock, since a write of notes also fills one.
    fn prepare_to_record(&mut self) -> Result<Lock> {
        self.require_trust()?;
        self.query(|_| Ok(()))?;
        self.lock_to_write()
    }

    fn own_session(&self) -> Result<Option<StoredSession>> {
        let held = self.attendance.open.borrow().as_ref().map(|(id, _)| id.clone());
        let is_own = |session: &StoredSession| match self.agent {
            Some(_) => held.as_ref() == Some(&session.id),
            None => session.record.agent.is_none() && session.record.worktree == self.worktree(),
        };
        let mut sessions = self.stored_sessions()?.into_iter();
        Ok(sessions.find(|session| session.record.baseline.is_some() && is_own(session)))
    }

    fn open_implicitly(&self) -> Result<StoredSession> {
        self.open_session(Some(self.attendance.since.get()))
    }

    /// It is not saved yet. With `since`, it is taken to have begun then.
    fn open_session(&self, since: Option<Timestamp>) -> Result<StoredSession> {
        let (id, now) = (new_id()?.to_string(), time::now());
        if self.agent.is_some() {
            let lock = self.shadow.lock_in(Part::Sessions.path(), &id)?;
            self.attendance.open.replace(Some((id.clone(), lock)));
        }
        let (commit, baseline) = self.baseline(since);
        let record = SessionRecord {
            format: store::FORMAT,
            author: self.git.user(),
            agent: self.agent.as_ref().map(|agent| agent.client.clone()),
            started: since.unwrap_or(now),
            active: now,
            branch: self.git.branch(),
            commit,
            worktree: self.worktree(),
            baseline: Some(baseline),
            ..SessionRecord::default()
        };
        Ok(StoredSession { id, record })
    }

    fn state_of(&self, session: &StoredSession) -> SessionState {
        let is_held = || {
            let path = self.shadow.private(&lock_path(&session.id)).ok();
            let lock = path.filter(|path| path.is_file()).and_then(|path| File::open(path).ok());
            lock.is_some_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        let is_ours =
            self.attendance.open.borrow().as_ref().is_some_and(|(id, _)| *id == session.id);
        match &session.record {
            SessionRecord { baseline: None, .. } => SessionState::Ended,
            SessionRecord { agent: Some(_), .. } if !is_ours && !is_held() => {
                SessionState::Interrupted
            }
            _ => SessionState::Open,
        }
    }

    fn present_session(&self, session: StoredSession) -> Session {
        let (state, states) = (self.state_of(&session), self.note_states());
        let StoredSession { id, record } = session;
        let is_open = state == SessionState::Open;
        let is_here = record.worktree == self.worktree();
        let files = if is_open && is_here { self.touched_files(&record) } else { record.files };
        let (mut notes, mut proposals) = (Vec::new(), Vec::new());
        for NoteEntry { id, kind, headline, created, proposed } in record.notes {
            let state = states.get(id.as_str()).copied();
            let is_proposal = state.map_or(proposed, |state| state == State::Pending);
            let kind = kind.parse::<shadowgraph_notes::Kind>().unwrap_or_default().into();
            let list = if is_proposal { &mut proposals } else { &mut notes };
            list.push(SessionNote { id, kind, headline, created, state });
        }
        Session {
            id,
            state,
            goal: record.goal,
            summary: record.summary,
            author: record.author,
            agent: record.agent,
            started: time::shown(record.started),
            ended: (!is_open).then(|| time::shown(record.active)),
            branch: record.branch,
            commit: record.commit,
            files,
            notes,
            proposals,
        }
    }

    fn worktree(&self) -> Option<String> {
        self.git.folders.as_ref()?.worktree()
    }

    fn note_states(&self) -> FxHashMap<&str, State> {
        self.notes.notes.iter().map(|note| (note.id.as_str(), note.state())).collect()
    }
}

fn lock_path(id: &str) -> String {
    format!("{}/{id}.lock", Part::Sessions.path())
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
