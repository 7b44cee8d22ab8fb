//! Notes as one JSONL file, and the data of the earlier ShadowGraph.

use super::{FileProblem, requests, results, words};

requests! {
    pub struct ExportRequest {
        /// `.shadow/graph.jsonl` by default.
        pub file: Option<String>,
    }

    pub struct ImportRequest {
        /// An export, or a database or JSONL file of the earlier ShadowGraph. By default, whichever
        /// of `.shadow/graph.jsonl` and `.vscode/shadow.db` exist.
        pub file: Option<String>,
        /// Leave out notes of the other source.
        pub only: Option<ImportSource>,
        /// Bring back notes that git shows were deleted.
        #[serde(default)]
        pub restore_deleted: bool,
        /// Report, but index and write nothing. Finding no file is then not an error.
        #[serde(default)]
        pub dry_run: bool,
    }
}

results! {
    pub struct Export {
        /// Absolute if it is outside the workspace.
        pub file: String,
        pub exported: u32,
        /// False if the file held exactly this already.
        pub written: bool,
        /// Notes that are unreadable or conflicted. Each keeps its line of the last export.
        pub skipped: Vec<FileProblem>,
        /// The ids that the file held before, and that are not notes here.
        pub dropped: Vec<String>,
    }

    pub struct Import {
        /// The files that were read.
        pub files: Vec<String>,
        pub added: u32,
        /// Those that took in a change.
        pub replaced: u32,
        /// Those that now hold both sides of a conflict.
        pub conflicted: u32,
        pub unchanged: u32,
        pub skipped: u32,
        /// All but the unchanged ones, by id.
        pub notes: Vec<ImportedNote>,
        /// Lines, rows and files that could not be read: the first 100.
        pub problems: Vec<FileProblem>,
        pub total_problems: u32,
    }

    pub struct ImportedNote {
        pub id: String,
        pub source: ImportSource,
        pub outcome: ImportOutcome,
        /// As merged, or if that failed, as the imported file has it.
        pub text: String,
        /// The text that was here before, if it is replaced by another.
        pub replaced_text: Option<String>,
        /// Why it is skipped, what it changes, or what could not be carried over.
        pub remarks: Vec<String>,
    }
}

words! {
    /// `legacy`: the earlier ShadowGraph.
    pub enum ImportSource { Export, Legacy }

    pub enum ImportOutcome { Added, Replaced, Conflicted, Skipped }
}
