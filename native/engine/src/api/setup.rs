//! Configuring agent clients, and answering their hooks.

use super::{methods, requests, results, words};

methods! {
    setup(SetupRequest) -> Setup;
}

requests! {
    pub struct SetupRequest {
        pub client: Client,
        /// Without it, nothing is written.
        #[serde(default)]
        pub write: bool,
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
