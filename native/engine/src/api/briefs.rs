//! Recall, and the answers that gather everything about a target or the workspace.

use super::{
    AnchorKind, ByMeaning, Confidence, Doubt, GraphNode, LanguageCount, LastChange, Note,
    NoteCounts, NoteKind, Session, State, Status, Symbol, requests, results, words,
};

requests! {
    pub struct RecallRequest {
        /// Words, names or a whole question. Punctuation is plain text. An empty query gives the
        /// latest notes.
        pub query: String,
        pub kind: Option<NoteKind>,
        pub status: Option<Status>,
        /// Only notes in this file or folder.
        pub path: Option<String>,
        /// Only notes written, edited or confirmed since: `2026-01-31`, a full time, or `3d`.
        pub since: Option<String>,
        /// Only active notes by default.
        #[serde(default)]
        pub states: Vec<State>,
        /// 20 by default; 0 for all.
        pub limit: Option<u32>,
        /// How many of the best to skip.
        pub offset: Option<u32>,
        /// For each keystroke: the last word may be unfinished, and the disk is taken to be as the
        /// last other request found it.
        #[serde(default)]
        pub while_typing: bool,
    }

    pub struct ContextRequest {
        /// A symbol, a file, a folder, or `.` for the workspace.
        pub target: String,
        /// The most entries in each list. 10 by default; 0 for all. Totals are always true.
        pub limit: Option<u32>,
        /// The most lines of code. 80 by default; 0 for all.
        pub max_lines: Option<u32>,
    }

    pub struct OrientRequest {
        /// The most entries in each list, by default as many as fit one screen; 0 for all.
        pub limit: Option<u32>,
    }
}

results! {
    pub struct Recalled {
        /// Best first.
        pub notes: Vec<Note>,
        /// Before `offset` and `limit`.
        pub total: u32,
        /// Whether no whole word matched, so that these hold the query inside their words.
        pub by_substring: bool,
        pub by_meaning: ByMeaning,
        /// Whether even the best note is only loosely related to the query, and may not answer it.
        pub is_loose: bool,
    }

    /// Every list has its most important entries first.
    pub struct Context {
        /// In full.
        pub target: String,
        pub kind: AnchorKind,
        /// The file or folder.
        pub file: String,
        pub symbol: Option<Symbol>,
        /// Of a symbol, or of a text file that git does not ignore.
        pub code: Option<Code>,
        /// Those that bind the target: violated ones first, then by severity.
        pub constraints: Vec<ContextNote>,
        pub total_constraints: u32,
        /// The other notes, nearest first.
        pub notes: Vec<ContextNote>,
        pub total_notes: u32,
        /// Up to three notes on other code that are close in meaning to the target or its notes.
        pub related: Vec<Note>,
        /// Whether the model looked for `related` among all the notes.
        pub related_by_meaning: ByMeaning,
        /// What the target declares, the most depended on first, unless `code` shows it all.
        pub outline: Vec<Symbol>,
        pub total_outline: u32,
        /// Direct neighbours outside the target, those with notes first. They are not dated.
        pub dependents: Vec<GraphNode>,
        pub total_dependents: u32,
        pub dependencies: Vec<GraphNode>,
        pub total_dependencies: u32,
        /// Calls of the symbol's name whose target is not known. Any of them may be a dependent.
        pub unresolved_calls: u32,
        /// Where further dependents of a symbol or file may be.
        pub doubt: Vec<Doubt>,
        /// If the target has no note of its own: the last three commits that touched it.
        pub commits: Vec<CommitMessage>,
        /// Why `commits`, or a note's `changed_dependencies`, may be incomplete.
        pub history_gap: Option<String>,
    }

    pub struct Code {
        pub text: String,
        /// Of the first line of `text`.
        pub line: u32,
        /// Lines that `max_lines` left off the end.
        pub omitted_lines: u32,
    }

    pub struct ContextNote {
        #[serde(flatten)]
        pub note: Note,
        pub relation: Relation,
        /// The direct dependencies of its symbol that changed since it was confirmed, latest first.
        /// Null if that is not known, and for a note that is not on the target itself.
        pub changed_dependencies: Option<Vec<ChangedDependency>>,
    }

    pub struct ChangedDependency {
        pub target: String,
        pub changed: LastChange,
        /// `likely` if the change may have come just before the confirmation, as when one commit has both.
        pub confidence: Confidence,
    }

    pub struct CommitMessage {
        pub commit: String,
        pub time: String,
        pub author: String,
        pub subject: String,
        /// Without trailers, and cut short if it is long.
        pub body: String,
    }

    pub struct Orientation {
        /// Of the root folder.
        pub name: String,
        /// What the project says that it is, in its manifest or README.
        pub description: Option<String>,
        /// Most lines first.
        pub languages: Vec<LanguageCount>,
        pub symbols: u32,
        /// Among the files of `languages`.
        pub test_files: u32,
        /// The main folders of code, largest first, without tests and generated code.
        pub packages: Vec<Area>,
        pub total_packages: u32,
        pub application: Application,
        pub entry_points: Vec<EntryPoint>,
        pub total_entry_points: u32,
        /// The top-level symbols that the most files use.
        pub hot_spots: Vec<HotSpot>,
        pub notes: NoteCounts,
        /// The gravest first.
        pub constraints: Vec<Note>,
        pub total_constraints: u32,
        /// Active decisions and patterns, the widest and latest first.
        pub decisions: Vec<Note>,
        pub total_decisions: u32,
        /// Violated, conflicted, orphaned, stale and drifted notes, and pending proposals.
        pub review: Vec<Note>,
        pub total_review: u32,
        /// The latest that has ended, or else the latest.
        pub last_session: Option<Session>,
        pub index: IndexState,
    }

    /// Without what tests and examples declare.
    pub struct Application {
        /// Those that serve its routes.
        pub frameworks: Vec<String>,
        /// The largest first.
        pub routes: Vec<RouteArea>,
        pub total_routes: u32,
        /// Their targets, the most used first.
        pub models: Vec<String>,
        pub total_models: u32,
        pub jobs: Vec<String>,
        pub total_jobs: u32,
    }

    /// The routes whose paths start alike.
    pub struct RouteArea {
        pub prefix: String,
        pub routes: u32,
    }

    /// A folder of code, with the packages under it.
    pub struct Area {
        pub folder: String,
        pub files: u32,
        pub lines: u32,
        /// Files outside it that import from it.
        pub imported_by: u32,
        /// The names in it on which most depends.
        pub key_symbols: Vec<String>,
        /// If most of its code is in subfolders: the names of the largest.
        pub subfolders: Vec<String>,
    }

    pub struct EntryPoint {
        pub target: String,
        pub file: String,
        pub symbol: Option<String>,
        pub line: u32,
        pub kind: EntryKind,
        /// A file with several handlers is listed once, without a symbol.
        pub handlers: u32,
    }

    pub struct HotSpot {
        pub target: String,
        pub file: String,
        pub symbol: String,
        pub line: u32,
        /// Direct ones, without tests.
        pub dependents: u32,
        /// How many files those are in.
        pub files: u32,
        pub notes: u32,
    }

    /// The index is brought up to date first, so it is of the working tree that is described here.
    pub struct IndexState {
        /// When its content last changed.
        pub updated: Option<String>,
        /// Null without git, and before the first commit.
        pub commit: Option<String>,
        pub branch: Option<String>,
        /// Whether files outside `.shadow/` differ from that commit. Null without git.
        pub dirty: Option<bool>,
    }

    pub struct ReportPage {
        /// A file's name, without a folder.
        pub name: String,
        pub text: String,
    }

    pub struct WrittenReport {
        /// Absolute if it is outside the root.
        pub folder: String,
        /// The first is the one to open.
        pub pages: Vec<String>,
        /// Pages of an earlier report that this one does not have.
        pub removed: Vec<String>,
    }
}

words! {
    /// How a note bears on a target, nearest first.
    pub enum Relation {
        /// It is on the target itself.
        Own,
        /// On a member of the class, or on something in the file or folder.
        Inside,
        /// On the class or function that the target is part of.
        Enclosing,
        File,
        /// The scope of one of its checks covers the target.
        Scope,
        Folder,
        Workspace,
    }

    pub enum EntryKind {
        /// Where a program starts.
        Program,
        /// What users of a library import.
        Library,
        /// A route, task or command that a framework calls.
        Handler,
    }
}
