//! Work sessions: a local record of what a stretch of work touched and decided.

use super::{NoteKind, State, requests, results, words};

requests! {
    /// The person at this checkout can have one session open, and so can each running agent.
    pub struct StartSessionRequest {
        /// What the work is for.
        pub goal: Option<String>,
    }

    /// An agent needs no open session for this: one is recorded from when it connected.
    pub struct EndSessionRequest {
        /// What was done, and what is left.
        pub summary: Option<String>,
        /// An interrupted session, by id or unique prefix. One's own by default.
        pub id: Option<String>,
    }

    pub struct SessionsRequest {
        /// 20 by default; 0 for all.
        pub limit: Option<u32>,
    }
}

results! {
    pub struct Session {
        pub id: String,
        pub state: SessionState,
        pub goal: Option<String>,
        pub summary: Option<String>,
        pub author: String,
        /// The client, if it is a coding agent's.
        pub agent: Option<String>,
        pub started: String,
        /// For an interrupted session, the time of its last write.
        pub ended: Option<String>,
        /// Where it began. Null without git.
        pub branch: Option<String>,
        pub commit: Option<String>,
        /// Those that changed while it was open, committed or not.
        pub files: Vec<String>,
        /// The notes that it wrote or changed, less those that are still proposals.
        pub notes: Vec<SessionNote>,
        pub proposals: Vec<SessionNote>,
    }

    pub struct SessionNote {
        pub id: String,
        pub kind: NoteKind,
        /// Its title or first line, when the session last wrote it.
        pub headline: String,
        /// False if it was there before, and the session edited, confirmed, moved or archived it.
        pub created: bool,
        /// Null if it is gone, or is on another branch.
        pub state: Option<State>,
    }
}

words! {
    /// `interrupted`: its agent went away without ending it.
    pub enum SessionState { Open, Ended, Interrupted }
}
