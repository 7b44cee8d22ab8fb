//! Configuring agent clients, and answering their hooks.

use super::{Note, Violation, requests, results, words};

requests! {
    pub struct SetupRequest {
        pub client: Client,
        /// Without it, nothing is written.
        #[serde(default)]
        pub write: bool,
    }

    pub struct BeforeEditRequest {
        /// The client's id for the conversation.
        pub conversation: String,
        /// The subagent, if one is at work. It does not see what the others were told.
        pub agent: String,
        /// They need not exist yet. Those outside the workspace are ignored.
        pub files: Vec<String>,
        /// False if the agent only reads them.
        pub is_edit: bool,
    }
}

results! {
    pub struct Setup {
        pub client: Client,
        pub written: bool,
        pub files: Vec<SetupFile>,
        /// What is left for the user to do.
        pub next_step: String,
    }

    /// What an agent has left to deal with.
    #[derive(Default)]
    pub struct TurnEnd {
        /// Notes that were valid before the turn, less the constraints below.
        pub stale: Vec<Note>,
        pub violations: Vec<Violation>,
        /// The files that it edited, unless it has written a note since it began.
        pub unexplained: Vec<String>,
    }

    pub struct SetupFile {
        pub file: String,
        pub action: FileAction,
        /// The whole file, with what is merged in.
        pub content: String,
        /// A unified diff without file headers.
        pub patch: String,
    }
}

words! {
    #[derive(Default)]
    pub enum Client {
        #[default]
        Claude,
        Cursor,
        Vscode,
        Codex,
    }

    pub enum FileAction { Create, Update, Keep }
}
